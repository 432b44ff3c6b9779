"""`ligretto replay FILE [--json]`"""

import argparse
import json
from dataclasses import asdict

from ligretto_desktop.records import load, replay
from ligretto_desktop.records.reading import MEGABYTES_MAX
from ligretto_desktop.records.report import report

HELP = "check a saved match against the rules and show its scores"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=f"a game record of at most {MEGABYTES_MAX} MB")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    record = load(args.file)
    match = replay(record)
    print(json.dumps(asdict(match)) if args.json else report(record, match))
    return 0
