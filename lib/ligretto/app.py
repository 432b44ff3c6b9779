"""The loop. One pass of it is `App.step`: keys, table, screen, sound."""

from __future__ import annotations

import os

from ligretto import modules
from ligretto.handheld import Handheld
from ligretto.scene import MENUS, ROUND, STOP
from ligretto_core.match import COUNTDOWN, DEALT, JAMMED, PLAYING, STOPPED
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto.kit import Kit
    from ligretto.scene import Scene
    from ligretto.screen.surface import Surface
    from ligretto.settings import Settings
    from ligretto_core.table.table import Table

_FRESH_STARTS = 10  # between two rounds
_KEYS_IN_A_STEP = 4
_LONG_MS = 10
_IDLE_MS = 2
_CHANGES_TO_A_COLLECTION = 300  # they leave less garbage than a small heap has room for


class App:
    def __init__(
        self,
        kit: Kit,
        settings: Settings,
        title_first: bool = False,
        clock: Callable[[], int] | None = None,
        surface: Surface | None = None,
        entropy: Callable[[int], bytes] = os.urandom,
    ) -> None:
        """With `title_first`, the table's code is loaded later, between key presses.

        `clock` tells when a refresh has ended. Without one, a refresh is taken to cost no time.
        """
        self._now = 0
        self.handheld = Handheld(kit, settings, clock or (lambda: self._now), surface, entropy)
        self.showing = 0  # the scene that has the screen, or will once its code is loaded
        self.scene: Scene | None = None
        self._loading: list[str] = []  # modules to import, one a pass
        self._class = ""  # of the scene whose code is loading
        self._ahead: list[str] = []  # modules to import once it is open
        self._title_first = title_first
        self._seen = self._collect_at = self._opened_deal = -1
        self._fresh_starts, self._starved = _FRESH_STARTS, False
        self._drawing, self._draw_later = True, False
        self.opening = False  # a round is on the screen, and `_open_round` has work left
        if not title_first:
            self.handheld.make_table()

    @property
    def table(self) -> Table:
        return self.handheld.table

    @property
    def settled(self) -> bool:
        """Whether the screen shows all that there is to show."""
        busy = (
            self._starved or self._drawing or self._loading or not self.scene or self.scene.leads_to
        )
        return self.handheld.ready and not busy and self._seen == self.table.player.changes

    def step(self, now: int) -> None:
        try:
            if self._starved:
                self._start_afresh()
            self._step(now)
        except MemoryError:
            if not self._fresh_starts:
                raise
            self._fresh_starts -= 1
            self._starved = True

    def _start_afresh(self) -> None:
        """A heap in small pieces can fail a scene. Starting the scene afresh joins them."""
        if self.showing == ROUND and self.scene:
            self.scene.close()
        self.showing, self.scene, self._starved = 0, None, False
        self.handheld.be_frugal()  # or it would ask for the menus' large buffer again
        modules.forget(self.handheld.spare + ["ligretto.menus", "ligretto.play"])  # room to go on
        self._free_all()
        while modules.unfinished:  # now there is most room for what didn't load
            modules.load(modules.unfinished.pop())

    def _free_all(self) -> None:
        from ligretto.lifetimes import AFRESH, keep_only

        keep_only(AFRESH, self.handheld)

    def _step(self, now: int) -> None:
        self._now = now
        handheld, scene = self.handheld, self.scene
        # Keys come first: a race is only fair if the table knows of every press made so far.
        for _ in range(_KEYS_IN_A_STEP):
            key = handheld.kit.keys.poll(now)
            if key is None:
                break
            if scene is not None:  # a board is slow to tell whether an object is true
                scene.press(key, handheld.kit.keys.pressed_at)
        if not (handheld.ready or (self._title_first and (self._loading or not scene))):
            handheld.connect(now)
        news = True
        if handheld.ready:
            if scene is None and self.showing != ROUND:  # or autoplay might pass a score by
                handheld.table.bots.rest(now)
            handheld.table.step(now)
            player = handheld.table.player
            news = player.changes != self._seen or player.cut_off
            self._seen = player.changes
        if news or scene is None or scene.leads_to:
            scene = None  # so that it can leave memory
            scene = self._choose_scene(now)
        # When the table has taken long, the keys are read before any drawing.
        after = handheld.clock() if news and not self._draw_later else now
        self._draw_later = age(after, now) > _LONG_MS
        # A pass that shows a whole screen is long enough.
        fresh = scene is not None and handheld.surface.fresh
        self._drawing = self._draw_later or (scene is not None and scene.draw(now))
        if not (self._drawing or fresh):
            if self._loading:
                modules.load(self._loading.pop(0))
            elif self.opening:
                self._open_round(now)
            elif self._seen > self._collect_at and age(handheld.clock(), now) <= _IDLE_MS:
                # Left to itself, a board would collect in the middle of a busy pass.
                self._collect_at = self._seen + _CHANGES_TO_A_COLLECTION
                modules.collect()
        if handheld.cues.playing:
            handheld.cues.step(now)

    def _wanted(self, now: int) -> int:
        asked_for = 0 if self.scene is None else self.scene.leads_to
        if self.handheld.ready:
            table = self.handheld.table
            phase = table.player.match.phase
            self.handheld.time_the_round(now)
            if DEALT <= phase <= JAMMED and not table.waiting(now):
                return ROUND
            # The call stays on the screen until there is a score, or the referee is lost.
            if phase == STOPPED and self.showing in (ROUND, STOP) and not table.player.cut_off:
                return STOP
        return MENUS if self.showing in (0, ROUND, STOP) else asked_for or self.showing

    def _choose_scene(self, now: int) -> Scene | None:
        wanted = self._wanted(now)
        if self.scene is not None and wanted == self.showing and not self.scene.leads_to:
            return self.scene
        if self.scene and wanted == STOP and self.scene.draw(now):
            self._seen = -1
            return self.scene  # the last card is shown before the call
        if self.scene or wanted != self.showing:
            if self.scene:
                self.scene.close()
            self.showing, self.scene, self.opening = wanted, None, False
            self._make_way()
        if not self._loading:
            self.scene = modules.find(self._class)(self.handheld, now)
            self._loading, self._class, self._ahead = self._ahead, "", []
            self.opening = wanted == ROUND
        return self.scene

    def _make_way(self) -> None:
        modules.forget(self.handheld.spare)
        from ligretto.lifetimes import make_way_for

        self._loading, self._class, self._ahead = make_way_for(self.showing, self.handheld)

    def _open_round(self, now: int) -> None:
        """Once everyone has the deal, let go of all that a round doesn't need."""
        table = self.handheld.table
        match = table.match
        if table.player.cut_off or match.phase < COUNTDOWN:
            return
        is_open = match.phase == PLAYING or self.handheld.round_ms < 0
        if self.handheld.spare and (table.roles.drop_finder(now) or is_open):
            modules.forget(self.handheld.spare)
            self.handheld.can_spare([])
        elif is_open:
            self.opening = False
            if match.deal == self._opened_deal:
                return
            self._opened_deal, self._fresh_starts = match.deal, _FRESH_STARTS
            if self.handheld.settings.log:
                line = '{"event": "open", "round": %d, "deal": "%06x", "heap_used": %d}'
                print(line % (match.round_number, match.deal, modules.heap_used()))
