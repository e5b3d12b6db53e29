"""`inkshift doctor`."""

import argparse
import json
from dataclasses import asdict
from typing import Any

from assistant.cli.diagnosis import examine
from assistant.cli.models import ensure, open_store
from assistant.cli.progress import show
from assistant.errors import InputError
from assistant.models.manifest import BASES


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser("doctor", help="show what works here, and remedies for the rest")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument(
        "--self-test",
        action="store_true",
        help="rewrite, train two steps and transcribe on each device, in about a minute",
    )
    parser.add_argument("--model", choices=BASES, help="the base for --self-test; quick by default")
    parser.set_defaults(run=_doctor)


def _doctor(args: argparse.Namespace) -> int:
    store = open_store()
    if args.self_test:
        from assistant.cli import self_test  # brings the models' libraries

        base = args.model or "quick"
        ensure(store, self_test.needs(store, base))
        findings = show(self_test.run(store, base))
    elif args.model:
        raise InputError("--model goes with --self-test")
    else:
        findings = show(examine(store))
    healthy = all(finding.status != "problem" for finding in findings)
    if args.json:
        print(json.dumps({"ok": healthy, "checks": [asdict(finding) for finding in findings]}))
    else:
        width = max(len(finding.name) for finding in findings)
        for finding in findings:
            print(f"{finding.status:7}  {finding.name:{width}}  {finding.detail}")
            if finding.remedy:
                print(f"{'':7}  {'':{width}}  -> {finding.remedy}")
    return 0 if healthy else 1
