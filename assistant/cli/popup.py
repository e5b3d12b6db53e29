"""`inkshift popup`."""

import argparse
from importlib.metadata import entry_points
from typing import Any

from assistant.cli.output import tell
from assistant.errors import InputError
from assistant.userdata.preferences.store import load, settings_path


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser("popup", help="rewrite the text selected in another program")
    parser.set_defaults(run=_popup)


def _popup(args: argparse.Namespace) -> int:
    if not load(settings_path(), lambda problem: tell(f"inkshift: {problem}")).anywhere.enabled:
        raise InputError("the popup is off; turn it on in the window, under Preferences > Anywhere")
    return int(entry_points(group="inkshift")["window"].load()(None, popup=True))
