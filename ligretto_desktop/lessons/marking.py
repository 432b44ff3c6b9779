"""`--check`: has each file examined, and says how it went."""

from dataclasses import dataclass
from pathlib import Path

from ligretto_desktop.errors import printable
from ligretto_desktop.lessons.checks.judging import check_of, verdicts

_SEEDS = 3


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
    steps = [(numbers, what) for numbers, what, _ in check_of(lesson).STEPS]
    said = list(verdicts(lesson, path, range(seed, seed + _SEEDS)))
    return Mark(steps, said.count(""), "".join(said))
