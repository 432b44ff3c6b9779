"""Times a round, leaving out its pauses, jams and waits."""

from __future__ import annotations

from ligretto_core.ticks import age


class Stopwatch:
    def __init__(self, from_the_start: bool) -> None:
        self._whole = from_the_start
        self._ms = 0
        self._since = -1

    def run(self, running: bool, now: int) -> None:
        if self._since >= 0:
            self._ms += age(now, self._since)
        self._since = now if running else -1

    def ms(self) -> int:
        """0 if we missed some of the round."""
        return self._ms if self._whole else 0
