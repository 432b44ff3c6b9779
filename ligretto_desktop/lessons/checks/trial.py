"""What the checks of the Picos' lessons share: a bench that keeps all that is printed and sent."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from ligretto_desktop.errors import UserError
from ligretto_desktop.lessons.bench import Bench
from ligretto_desktop.lessons.pico import A, Pico
from ligretto_desktop.lessons.program import Program
from ligretto_desktop.lessons.terminal import TOO_MUCH

_LINES_MAX = 5000
_STARTING_MS = 3000  # room for a countdown or a greeting
_SENDING_MS_MAX = 60_000


class NotYet(UserError):
    """What went wrong in a step, and where to look. It never gives the answer."""


def require(condition: object, advice: str) -> None:
    if not condition:
        raise NotYet(advice)


class Line(NamedTuple):
    ms: float
    text: str


class _Lucky(Random):
    """The program's own dice never spoil a message, so that the check decides which to spoil."""

    def randrange(self, *limits: Any) -> int:  # type: ignore[override]
        return 99 if limits == (100,) else super().randrange(*limits)


class Run(Bench):
    def __init__(
        self, seed: str, *programs: Program, slice_ms: int = 4, keep_repeats: bool = True
    ) -> None:
        super().__init__(seed, self._keep)
        self.slice_ms, self._keep_repeats = slice_ms, keep_repeats
        self.plug_in(*programs, dice=_Lucky)
        self.printed: dict[Pico, list[Line]] = {pico: [] for pico in self.picos}
        self.sent: dict[Pico, list[bytes]] = {pico: [] for pico in self.picos}
        self.tamper = self._note
        self._flooded, self._busy_ms = False, 0.0

    def start(self) -> None:
        """Until the program is watching its buttons."""
        self.run(300)
        self.run(_STARTING_MS, until=lambda: all(pico.has_looked for pico in self.picos))
        self.require_it_to_run()
        for pico in self.picos:
            require(
                pico.has_looked,
                f"{pico.where()}: it is still here after {_STARTING_MS // 1000} seconds, and "
                "hasn't looked at a button. Is there a long sleep, or a loop that never ends?",
            )

    def run(self, ms: float, until: Any = lambda: False) -> None:
        super().run(ms, lambda: self._flooded or until())
        self.end_lines()
        require(not self._flooded, f"It prints without end. {TOO_MUCH}")

    def require_it_to_run(self) -> None:
        require(
            not any(pico.ended for pico in self.picos),
            "The program ends, so it hears no button. Look at its main loop.",
        )

    def send(self, quiet_ms: float) -> list[str]:
        """Press A on the left. Gives what the right prints until all has been quiet so long."""
        left, right = self.picos
        before = len(self.printed[right])
        left.press(A, self.now_ms)
        self._busy_ms = self.now_ms
        self.run(_SENDING_MS_MAX, until=lambda: self.now_ms > self._busy_ms + quiet_ms)
        self.require_it_to_run()
        return [line.text for line in self.printed[right][before:]]

    def on_the_wire(self, sender: Pico, data: bytes) -> bytes:
        """What arrives of this."""
        return data

    def _note(self, sender: Pico, data: bytes) -> bytes:
        self.sent[sender].append(data)
        self._busy_ms = self.now_ms
        require(len(self.sent[sender]) < 10 * _LINES_MAX, "it sends without end")
        return self.on_the_wire(sender, data)

    def _keep(self, pico: Pico, text: str) -> None:
        lines = self.printed[pico]
        self._flooded |= len(lines) > _LINES_MAX
        if not self._flooded and (self._keep_repeats or not lines or lines[-1].text != text):
            lines.append(Line(pico.now_ms, text))
            self._busy_ms = self.now_ms


class Trial:
    """One file with one seed's luck."""

    def __init__(self, program: Program, seed: int) -> None:
        self.program, self.seed = program, seed
        self.chance = Random(seed)

    @classmethod
    def each(cls, path: Path, seeds: Sequence[int]) -> list[Any]:
        program = Program.read(path)
        return [cls(program, seed) for seed in seeds]

    def luck(self) -> str:
        return str(self.chance.random())
