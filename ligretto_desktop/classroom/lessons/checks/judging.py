"""Takes a file through its lesson's steps, until one doesn't work."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ligretto.settings import SetupError
from ligretto_desktop.classroom.lessons import notes
from ligretto_desktop.classroom.lessons.program import Program
from ligretto_desktop.classroom.sandbox import helpers, launcher
from ligretto_desktop.classroom.sandbox.hand_in import Data
from ligretto_desktop.errors import UserError

SECONDS_MAX = 180.0  # of processor time, for one file
_SEEDS = 3
_CHECKS = "button card cable bot race lost light knob screen handheld".split()  # noqa: SIM905


@dataclass
class Mark:
    steps: list[tuple[str, str]]  # the numbers in the lesson, and what they achieve
    passed: int
    advice: str
    notes: list[tuple[int, str]]  # on what a real board lacks, by line

    @property
    def solved(self) -> bool:
        return self.passed == len(self.steps)


def examine(
    lesson: int,
    path: Path,
    seed: int,
    data: Data | None = None,
    progress: Callable[[int], None] = lambda _: None,
) -> Mark:
    """`progress` is told how many steps are done, as each one begins."""
    steps = [(numbers, what) for numbers, what, _ in check_of(lesson).STEPS]
    said: list[str] = []
    progress(0)
    for verdict in verdicts(lesson, path, range(seed, seed + _SEEDS), data):
        said.append(verdict)
        if len(said) < len(steps):
            progress(len(said))
    return Mark(steps, said.count(""), "".join(said), notes.about(helpers.text_of(path)))


def check_of(lesson: int) -> ModuleType:
    """Each has `trials(program, seeds)`, and STEPS whose functions raise their advice."""
    return import_module(f"ligretto_desktop.classroom.lessons.checks.{_CHECKS[lesson - 1]}")


def verdicts(
    lesson: int, path: Path, seeds: Sequence[int], data: Data | None = None
) -> Iterator[str]:
    """An empty text for each step that works, and then the advice for the first that doesn't."""
    check = check_of(lesson)
    launcher.prepare()  # a computer with no sandbox is no pupil's fault
    try:
        with Program.read(path, data) as program:
            program.allowance.seconds = SECONDS_MAX
            trials = check.trials(program, seeds)
            for _, _, step in check.STEPS:
                for trial in trials:
                    step(trial)
                yield ""
    except (UserError, SetupError) as error:
        yield str(error)
