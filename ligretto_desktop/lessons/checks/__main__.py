"""The process in which one file is checked.

It writes lines of JSON: the lesson's steps, then "" for each that works, then any advice.
"""

import json
import os
import sys
from pathlib import Path

from ligretto_desktop.handins.watchdog import Watchdog, serve_the_parent
from ligretto_desktop.lessons.checks.judging import check_of, verdicts

_SEEDS = 3
_STUCK_SECONDS = 10.0


def serve(lesson: int, file: str, seed: int, traceback: str) -> None:
    def say(what: object) -> None:
        os.write(parent, json.dumps(what).encode() + b"\n")

    steps = check_of(lesson).STEPS
    parent = serve_the_parent()
    say([(numbers, what) for numbers, what, _ in steps])
    Watchdog(traceback, _STUCK_SECONDS).start()  # for a line such as 9**9**9, which stops all
    for verdict in verdicts(lesson, Path(file), range(seed, seed + _SEEDS)):
        say(verdict)
    os._exit(0)  # whatever threads the program has started


if __name__ == "__main__":
    serve(*json.loads(sys.argv[1]))
