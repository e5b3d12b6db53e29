"""`inkshift doctor`."""

import argparse
import json
from dataclasses import asdict
from typing import Any

from assistant.cli.diagnosis import examine
from assistant.cli.models import open_store
from assistant.cli.progress import show


def register(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser("doctor", help="show what works here, and remedies for the rest")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=_doctor)


def _doctor(args: argparse.Namespace) -> int:
    findings = show(examine(open_store()))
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
