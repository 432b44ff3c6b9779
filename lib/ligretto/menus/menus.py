"""The scene of the menus: it picks the page that suits the table's state, and draws it."""

from __future__ import annotations

import sys

from ligretto import keys, modules
from ligretto.menus.dimmer import Dimmer
from ligretto.menus.sheet import Sheet
from ligretto.menus.trail import PAGES, Trail
from ligretto_core.cards import NO_CARD
from ligretto_core.match import DEALT
from ligretto_core.rules import WASTE
from ligretto_core.ticks import age, later, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.handheld import Handheld
    from ligretto.menus.page import Page

_CLICK = (0, 1500, 8)
_NO_SUCH_TEXT = "?"  # looking it up gets all of a language's file indexed
_FIRST_REPEAT_MS = 400
_REPEAT_MS = 120
_LULL_MS = 800  # after so long without a key, there is time to load a page


def _count_the_score(handheld: Handheld) -> None:
    modules.load("ligretto.cheering.achievements").count_the_score(handheld)


def _dress_the_case(handheld: Handheld) -> None:
    match, seat = handheld.table.match, handheld.table.player.seat
    if handheld.kit.case and match.identity:
        from ligretto.languages.names import shown_name

        handheld.kit.case(seat, shown_name(handheld.translator(), match, seat))


class Menus(Trail):
    pages: list[Page]

    def __init__(self, handheld: Handheld, now: int) -> None:
        super().__init__(handheld, now)
        handheld.surface.hold(handheld.roomy)
        self.sheet = Sheet(handheld)
        self._held = ""
        self._seen = -1
        self._dimmer = Dimmer(handheld.kit.display, now)
        self._ticked_at = self._pressed_at = self._repeat_at = now
        self._strokes: Iterator[None] = iter(())
        self._ahead: list[str] = []
        for place in range(WASTE + 1):
            handheld.cues.light_key(place, NO_CARD)

    def press(self, key: str, at: int) -> None:
        self._dimmer.wake(self.now)
        self._pressed_at, self._repeat_at = at, -1
        self._held = key if key in (keys.LEFT, keys.RIGHT, keys.UP, keys.DOWN) else ""
        # A round ends in a flurry of presses, and none of them is meant for the page that follows.
        first = self.pages[0] if self.pages else None
        if first and (self.phase() <= DEALT or age(at, first.opened_at) >= first.deaf_ms):
            self.handheld.cues.give(_CLICK, at)
            self.pages[-1].press(key)
            self.stale = True

    def draw(self, now: int) -> bool:
        handheld, self.now = self.handheld, now
        news = handheld.ready and self._seen != handheld.table.player.changes
        if news:  # before the page is opened, while there is room for the code that saves
            self._seen = handheld.table.player.changes
            handheld.on_a_new_score(_count_the_score)
            handheld.keep_match()
            _dress_the_case(handheld)
        name = self._page_name()
        if name != self._name:
            self._turn_to(name)
        elif news:
            self.refresh()
        if self._held and not self.painting:
            self._repeat(now)
        page = self.pages[-1]
        if page.ticks_ms and age(now, self._ticked_at) >= page.ticks_ms:
            self._ticked_at = now
            page.tick()
            self.refresh()
        if self.stale:
            self.stale, self.painting = False, True
            self._strokes, self._ahead = self.sheet.paint(self.pages[-1]), page.leads_to.split()
        if self.painting:
            self._paint_a_stroke()
        else:
            self._use_the_lull(now)
        return self.painting

    def open(self, name: str) -> None:
        self._let_go_of_the_lines()  # a small heap needs their room to compile the page
        super().open(name)

    def close(self) -> None:
        self._dimmer.wake(self.now)
        self.handheld.surface.hold(False)
        self._let_go_of_the_lines()
        super().close()

    def _let_go_of_the_lines(self) -> None:
        self._strokes = iter(())
        self.sheet.forget()

    def _turn_to(self, name: str) -> None:
        handheld, self._name = self.handheld, name
        self._dimmer.wake(self.now)
        self._let_go_of_the_lines()
        super().close()
        self.open(name)
        if name == "title.Title" and handheld.settings.seats and handheld.choices.needs_band():
            self.open("options.Band")  # nobody will press Play at an unattended table

    def _paint_a_stroke(self) -> None:
        self.painting = False
        for _ in self._strokes:
            self.painting = True
            break
        if self.painting != self.handheld.surface.fresh:  # a fresh screen shows only when whole
            self.handheld.surface.show()
        if not self.painting:  # these now, and not in the middle of the next key's answer
            self.say(_NO_SUCH_TEXT)
            modules.collect()

    def _repeat(self, now: int) -> None:
        if getattr(self.handheld.kit.keys, "holding", "") != self._held:
            self._held = ""
        elif self._repeat_at < 0:  # from now: the release of a press that came late is late too
            self._repeat_at = later(now, _FIRST_REPEAT_MS)
        elif since(now, self._repeat_at) >= 0:
            self.press(self._held, now)
            self._repeat_at = later(now, _REPEAT_MS)

    def _use_the_lull(self, now: int) -> None:
        self._dimmer.step(now)
        self.save_if_due()
        if self._ahead and self.handheld.ready and age(now, self._pressed_at) > _LULL_MS:
            module = PAGES + self._ahead.pop()
            if self.handheld.roomy and module not in sys.modules:
                modules.load(module)
