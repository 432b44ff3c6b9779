"""What a device remembers of earlier matches. It is saved with the present one."""

from __future__ import annotations

from ligretto_core.match import WON

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.match import Match

REMEMBERED = 8


class Past:
    def __init__(self, left: list[int], forebears: dict[int, int], vacated: dict[int, int]) -> None:
        self.left = left  # the latest matches that we have finished with, and won't go back to
        self.forebears = forebears  # matches that ours went on from: the rounds scored by then
        self.vacated = vacated  # by serial, the seats that bots took over in them
        self.finished: Match | None = None  # kept for a device that missed the end

    def finish_with(self, match: Match) -> None:
        done = list(self.forebears) + [match.identity]
        self.left = ([each for each in self.left if each not in done] + done)[-REMEMBERED:]
        self.finished = match if match.phase == WON else None
        self.forebears, self.vacated = {}, {}
