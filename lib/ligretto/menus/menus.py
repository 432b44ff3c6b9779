"""The scene of the menus: it picks the page that suits the table's state, and draws it."""

from __future__ import annotations

from ligretto import cues, modules
from ligretto.menus.dimmer import Dimmer
from ligretto.menus.page import Trail
from ligretto.menus.sheet import Sheet
from ligretto_core.cards import NO_CARD
from ligretto_core.match import DEALT, LOBBY, PAUSED, SCORED, WON
from ligretto_core.rules import STACK_SIZE, WASTE
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.handheld import Handheld

_STRAY_PRESS_MS = 500
_PAGES = {
    LOBBY: "lobby.Lobby",
    PAUSED: "halts.Pause",
    SCORED: "results.Score",
    WON: "results.Score",
}


class Menus(Trail):
    def __init__(self, handheld: Handheld, now: int) -> None:
        handheld.canvas.clear()
        self.sheet = Sheet(handheld.canvas)
        super().__init__(handheld, self.sheet.letters, self.sheet.rows, now)
        self._name = ""
        self._seen = -1
        self._dimmer = Dimmer(handheld.kit.display, now)
        self._ticked_at = self._opened_at = now
        for place in range(WASTE + 1):
            handheld.cues.light_key(place, NO_CARD)

    def press(self, key: str, at: int) -> bool:
        self._dimmer.wake(self.now)
        # A round ends in a flurry of presses, and none of them is meant for the next page.
        stray = self.phase() > DEALT and age(at, self._opened_at) < _STRAY_PRESS_MS
        if self.pages and not stray:
            self.handheld.cues.give(cues.CLICK, at)
            self.pages[-1].press(key)
            self.stale = True
        return False

    def draw(self, now: int) -> bool:
        handheld, self.now = self.handheld, now
        name = self._page_name()
        if name != self._name:
            self._name = name
            self.close()
            self.open(name)
            if name == "title.Title" and handheld.settings.seats and handheld.choices.needs_band():
                self.open("options.Band")  # nobody will press Play at an unattended table
            return True
        if handheld.ready and self._seen != handheld.table.player.changes:
            self._seen, self.stale = handheld.table.player.changes, True
            if handheld.is_new_score():
                self._count_the_score()
            handheld.keep_match()
        self.save_if_due()
        page = self.pages[-1]
        if page.ticks_ms and age(now, self._ticked_at) >= page.ticks_ms:
            self._ticked_at, self.stale = now, True
            page.tick()
        if self.stale:
            self.stale, self.painting = False, True
            self.sheet.lay_out(self.pages[-1], handheld.roomy and handheld.ready)
        if self.painting:
            self.painting = self.sheet.paint_next()
            if self.painting != handheld.canvas.fresh:  # a fresh screen shows only when it is whole
                handheld.canvas.show()
            if not (handheld.roomy or self.painting):
                modules.collect()  # the table may load code at any moment
        else:
            self._dimmer.step(now)
        return self.painting

    def close(self) -> None:
        self._dimmer.wake(self.now)
        super().close()

    def _page_name(self) -> str:
        if not self.handheld.ready:
            return "title.Title"
        table = self.handheld.table
        if not table.match.identity:
            return "lobby.Seeking" if table.roles.wants_seat else "title.Title"
        if table.waiting(self.now) and table.match.phase != WON:
            return "halts.Waiting"
        return _PAGES.get(table.match.phase, self._name or "halts.Waiting")

    def _count_the_score(self) -> None:
        handheld = self.handheld
        match, choices, seat = handheld.table.match, handheld.choices, handheld.table.player.seat
        if handheld.settings.log:
            line = '{"event": "score", "round": %d, "totals": %s}'
            print(line % (match.round_number, match.totals()))
        if not handheld.table.bots.autoplay:
            choices.matches += match.phase == WON
            choices.wins += seat in match.winners()
            full_stack, ms = match.seats[seat].stack_size == STACK_SIZE, handheld.round_ms
            if full_stack and ms > 0 and match.round.stopper() == seat:
                choices.best_ms = min(choices.best_ms or ms, ms)
