"""The pages that are open, one on top of another, and what they may ask for."""

from __future__ import annotations

import sys

from ligretto import lifetimes, modules
from ligretto_core.match import DEALT, LOBBY, SCORED
from ligretto_core.ticks import age, later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ligretto.handheld import Handheld

PAGES = "ligretto.pages."
_SAVES_APART_MS = 2000  # some chips erase their flash at every save


class Trail:
    def __init__(self, handheld: Handheld, now: int) -> None:
        self.handheld = handheld
        self.now = now
        self.say, self._language = handheld.translator(), handheld.choices.language
        self.pages: list[Any] = []  # the last one is on the screen
        self.leads_to = 0
        self.stale = True
        self.painting = self._unsaved = False
        self._saved_at = later(now, -_SAVES_APART_MS)

    def open(self, name: str) -> None:
        """A page's name is its module in pages/, and its class."""
        module, title = (PAGES + name).rsplit(".", 1)
        if not (self.handheld.roomy or module in sys.modules):
            lifetimes.keep_only(lifetimes.SMALL_PAGE)
        self.pages.append(getattr(modules.load(module), title)(self))
        self.stale = True

    def back(self) -> None:
        if len(self.pages) > 1:
            self.pages.pop().close()
            self.refresh()

    def refresh(self) -> None:
        self.pages[-1].refresh()
        self.stale = True

    def close(self) -> None:
        self.save_if_due(0)
        while self.pages:
            self.pages.pop().close()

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
        if self._unsaved and age(self.now, self._saved_at) >= apart_ms:
            from ligretto.storage.contents import save

            self._unsaved, self._saved_at = False, self.now
            save(self.handheld.choices, self.handheld.kit.memory)
