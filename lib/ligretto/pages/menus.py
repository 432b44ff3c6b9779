"""Picks the page that suits the table's state, and keeps the pages opened on top of it."""

from __future__ import annotations

import gc

from ligretto import cues, modules
from ligretto.dimmer import Dimmer
from ligretto.languages import translator
from ligretto.pages.sheet import Sheet
from ligretto_core.cards import NO_CARD
from ligretto_core.match import DEALT, LOBBY, PAUSED, SCORED, WON
from ligretto_core.rules import STACK_SIZE, WASTE
from ligretto_core.ticks import age, later

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.app import App
    from ligretto.pages.page import Page

_SAVES_APART_MS = 2000  # some chips erase their flash at every save
_STRAY_PRESS_MS = 500
# A page's name is its module and its class. Only the pages in use are imported.
_PAGES = {
    LOBBY: "lobby.Lobby",
    PAUSED: "halts.Pause",
    SCORED: "results.Score",
    WON: "results.Score",
}
_NOT_FOR_A_PAGE = """
    ligretto.pages.halts ligretto.pages.lobby ligretto.pages.options ligretto.pages.results
    ligretto.pages.selftest ligretto.pages.title ligretto.pages.linktest ligretto.play
    ligretto.saved ligretto.setup ligretto.storage ligretto_core.lobby ligretto_core.packing
    ligretto_core.seating ligretto_core.snapshot ligretto_core.strangers
"""


class Menus:
    def __init__(self, app: App) -> None:
        self.app = app
        self.sheet = Sheet(app.canvas)
        self.say = translator(app.choices.language)
        self.pages: list[Page] = []  # the last one is on the screen
        self.stale = True
        self._name = ""
        self._seen = -1
        self._painting = self._unsaved = False
        self._saved_at = later(app.now, -_SAVES_APART_MS)
        self._dimmer = Dimmer(app.kit.display, app.now)
        self._ticked_at = self._opened_at = app.now
        for place in range(WASTE + 1):
            app.cues.light_key(place, NO_CARD)

    def press(self, key: str, at: int) -> None:
        self._dimmer.wake(self.app.now)
        # A round ends in a flurry of presses, and none of them is meant for the next page.
        after_play = self._phase() > DEALT
        if self.pages and not (after_play and age(at, self._opened_at) < _STRAY_PRESS_MS):
            self.app.cues.give(cues.CLICK, at)
            self.pages[-1].press(key)
            self.stale = True

    def draw(self, now: int) -> bool:
        app = self.app
        name = self._page_name(now)
        if name != self._name:
            self._name = name
            self.close()
            self.open(name)
            if name == "title.Title" and app.settings.seats and app.choices.needs_band():
                self.open("options.Band")  # nobody will press Play at an unattended table
            return True
        if app.ready and self._seen != app.table.changes:
            self._seen, self.stale = app.table.changes, True
            self._keep_score()
        if self._unsaved:
            self.remember()
        page = self.pages[-1]
        if page.ticks_ms and age(now, self._ticked_at) >= page.ticks_ms:
            self._ticked_at, self.stale = now, True
            page.tick()
        if self.stale:
            self.stale, self._painting = False, True
            self.sheet.use_labels = app.roomy and app.ready and app.canvas.takes_labels
            self.sheet.lay_out(self.pages[-1])
        if self._painting:
            self._painting = self.sheet.paint_next()
            if self._painting != app.canvas.fresh:  # a fresh screen shows only when it is whole
                app.canvas.show()
            if not (app.roomy or self._painting):
                gc.collect()  # the table may load code at any moment
        else:
            self._dimmer.step(now)
        return self._painting

    def open(self, name: str) -> None:
        if not self.app.roomy:
            modules.forget(_NOT_FOR_A_PAGE)
        self.show(modules.load_class("ligretto.pages." + name)(self))

    def practise(self, name: str) -> None:
        """Hand the screen to the tutorial or the speed test, once our own memory is free."""
        self.close()
        self.app.menus, self.app.practice = None, name
        self.app.seen = -1

    def show(self, page: Page) -> None:
        self.pages.append(page)
        self.stale = True
        self._dimmer.wake(self.app.now)

    def back(self) -> None:
        if len(self.pages) > 1:
            self.pages.pop().close()
            self.stale = True

    def close(self) -> None:
        self._dimmer.wake(self.app.now)
        if self._unsaved:
            self._save()
        while self.pages:
            self.pages.pop().close()

    def remember(self) -> None:
        """Save the choices. A write stops the chip for a moment, so never in a round."""
        self._unsaved = not DEALT <= self._phase() < SCORED
        if self._unsaved and age(self.app.now, self._saved_at) >= _SAVES_APART_MS:
            self._save()

    def leave(self) -> None:
        from ligretto.keeping import keep_match
        from ligretto_core import seating

        seating.leave(self.app.table, self.app.now)
        keep_match(self.app)

    def _save(self) -> None:
        from ligretto import saved

        app = self.app
        self._unsaved, self._saved_at = False, app.now
        saved.save(app.choices, app.saved_match, app.kit.memory)

    def _phase(self) -> int:
        return self.app.table.match.phase if self.app.ready else LOBBY

    def _page_name(self, now: int) -> str:
        if not self.app.ready:
            return "title.Title"
        table = self.app.table
        phase = table.match.phase
        if not table.seated:
            return "lobby.Seeking" if table.finder.wants_seat else "title.Title"
        missing = table.election and table.election.waiting(now)
        if missing and phase != WON:
            return "halts.Waiting"
        return _PAGES.get(phase, self._name or "halts.Waiting")

    def _keep_score(self) -> None:
        app = self.app
        match = app.table.match
        if match.phase >= SCORED and app.scored_deal != match.deal:
            self._count_the_score()
        if app.kept != app.standing() and match.rounds_scored():
            from ligretto.keeping import keep_match

            keep_match(app)

    def _count_the_score(self) -> None:
        app = self.app
        match, choices, seat = app.table.match, app.choices, app.table.seat
        app.scored_deal = match.deal
        if app.settings.log:
            line = '{"event": "score", "round": %d, "totals": %s}'
            print(line % (match.round_number, match.totals()))
        if not app.bots.autoplay:
            choices.matches += match.phase == WON
            choices.wins += seat in match.winners()
            full_stack, ms = match.seats[seat].stack_size == STACK_SIZE, app.stopwatch.ms()
            if full_stack and ms and match.deal == app.deal and not match.round.in_stack(seat):
                choices.best_ms = min(choices.best_ms or ms, ms)
