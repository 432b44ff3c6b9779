"""`--check`: has each file examined in a process of its own, and says how it went."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path

from ligretto_desktop.errors import UserError, printable
from ligretto_desktop.handins.watchdog import why_it_ended

SECONDS_MAX = 180.0  # for one file


@dataclass
class Mark:
    steps: list[tuple[str, str]]  # the numbers in the lesson, and what they achieve
    passed: int = 0
    advice: str = ""

    @property
    def solved(self) -> bool:
        return self.passed == len(self.steps)


def show(lesson: int, mark: Mark) -> None:
    width = max(len(numbers) for numbers, _ in mark.steps)
    for at, (numbers, what) in enumerate(mark.steps):
        state = "works" if at < mark.passed else "NOT YET" if at == mark.passed else "later"
        print(f"{state:<8} Step {numbers:<{width}}  {what}")
    print()
    print(f"Lesson {lesson} is solved." if mark.solved else f"Next: {printable(mark.advice)}")


def examine(lesson: int, path: Path, seed: int) -> Mark:
    with tempfile.TemporaryDirectory(prefix="ligretto-", ignore_cleanup_errors=True) as folder:
        traceback = Path(folder, "traceback")
        job = json.dumps([lesson, str(path), seed, str(traceback)])
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "ligretto_desktop.lessons.checks", job],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONHASHSEED": "0"},
            start_new_session=True,  # so that Ctrl-C doesn't reach it as it starts
        ) as examiner:
            assert examiner.stdout
            deadline = threading.Timer(SECONDS_MAX, examiner.kill)
            deadline.daemon = True
            deadline.start()
            try:
                said = [json.loads(line) for line in examiner.stdout]
            finally:
                too_slow = deadline.finished.is_set()
                deadline.cancel()
                examiner.kill()
        if not said:
            raise UserError(f"the check of {path} didn't start")
        steps, *verdicts = said
        mark = Mark(steps, verdicts.count(""), "".join(verdicts))
        if not (mark.solved or mark.advice):
            cause = "it is too slow to check." if too_slow else "the program stopped its Python."
            mark.advice = why_it_ended(traceback, str(path), cause)
        return mark
