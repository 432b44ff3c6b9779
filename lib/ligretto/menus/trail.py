"""The pages that are open, one on top of another, and what they may ask for."""

from __future__ import annotations

import sys

from ligretto import modules
from ligretto_core.match import DEALT, LOBBY, PAUSED, SCORED, WON
from ligretto_core.ticks import age, later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ligretto.handheld import Handheld

PAGES = "ligretto.pages."
_SAVES_APART_MS = 2000  # some chips erase their flash at every save
_FOR_A_PHASE = {
    LOBBY: "lobby.Lobby",
    PAUSED: "halts.Pause",
    SCORED: "score.Score",
    WON: "score.Score",
}


class Trail:
    def __init__(self, handheld: Handheld, now: int) -> None:
        self.handheld = handheld
        self.now = now
        self.say, self._language = handheld.translator(), handheld.choices.language
        self.pages: list[Any] = []  # the last one is on the screen
        self._name = ""  # of the first
        self.score_seen = False  # the last of a match
        self.leads_to = 0
        self.stale = True
        self.painting = self._unsaved = False
        self._saved_at = later(now, -_SAVES_APART_MS)

    def open(self, name: str) -> None:
        """A page's name is its module in pages/, and its class."""
        if self.pages:
            self.pages[-1].refresh()  # its lines are made again when it is back
        if PAGES + name.split(".")[0] not in sys.modules:
            modules.forget(self.handheld.spare)
        self.pages.append(modules.find(PAGES + name)(self))
        self.stale = True

    def back(self) -> None:
        if len(self.pages) > 1:
            self.pages.pop().close()
            self.refresh()

    def refresh(self) -> None:
        self.pages[-1].refresh()
        self.stale = True

    def close(self) -> None:
        while self.pages:
            self.pages.pop().close()
        self.save_if_due(0)

    def make_way(self, scene: int) -> None:
        self.leads_to = scene

    def leave(self) -> None:
        self.handheld.table.leave(self.now)
        self.handheld.keep_match(leaving=True)

    def phase(self) -> int:
        return self.handheld.table.match.phase if self.handheld.ready else LOBBY

    def remember(self) -> None:
        """A choice has changed. A write stops the chip for a moment, so never in a round."""
        if self._language != self.handheld.choices.language:
            self.say, self._language = self.handheld.translator(), self.handheld.choices.language
        self._unsaved = not DEALT <= self.phase() < SCORED

    def save_if_due(self, apart_ms: int = _SAVES_APART_MS) -> None:
        seated = self.handheld.ready and self.handheld.table.match.identity
        # On a small heap, the code that saves must wait for the pages to make room.
        room = self.handheld.roomy or len(self.pages) < (1 if seated else 3)
        if self._unsaved and room and age(self.now, self._saved_at) >= apart_ms:
            modules.forget(self.handheld.spare)
            from ligretto.storage.keeping import save

            self._unsaved, self._saved_at = False, self.now
            save(self.handheld.choices, self.handheld.kit.memory)

    def _page_name(self) -> str:
        """The page that suits the table's state."""
        choices = self.handheld.choices
        known = choices.greeted or choices.name or self.handheld.settings.seats
        first = "title.Title" if known else "name.Greeting"
        if not self.handheld.ready:
            return first
        table = self.handheld.table
        if not table.match.identity:
            return "seeking.Seeking" if table.roles.wants_seat else first
        self.score_seen &= table.match.phase == WON
        if self.score_seen:
            return "winner.Winner"
        if table.waiting(self.now) and table.match.phase != WON:
            return "halts.Waiting"
        return _FOR_A_PHASE.get(table.match.phase, self._name or "halts.Waiting")
