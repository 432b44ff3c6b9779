"""The handheld. One pass of its loop is `App.step`: keys, bots, table, screen, sound."""

from __future__ import annotations

import gc
import sys

from ligretto.canvas import Canvas
from ligretto.choices import Choices
from ligretto.cues import Cues
from ligretto.play.screen import PlayScreen
from ligretto_core.bots import Bots
from ligretto_core.link import Link
from ligretto_core.match import DEALT, JAMMED, PLAYING, STOPPED
from ligretto_core.table import Table
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.kit import Kit
    from ligretto.pages.menus import Menus
    from ligretto.settings import Settings

_KEYS_IN_A_STEP = 4
_LINK_LOST_MS = 2000  # most elections are over sooner, and never leave the play screen
_NOT_FOR_A_ROUND = (
    "adafruit_display_text",
    "ligretto.pages",
    "ligretto.languages",
    "ligretto.saved",
    "ligretto.storage",
    "ligretto.setup",
)


class App:
    def __init__(self, kit: Kit, settings: Settings) -> None:
        from ligretto import setup

        self.kit = kit
        self.settings = settings
        self.choices = Choices()
        self.canvas = Canvas(kit.display, kit.colour)
        self.cues = Cues(kit)
        self.table = Table(Link(), setup.serial_number(kit), self.choices, setup.entropy(), 0)
        self.bots = Bots(self.table, setup.chance(), 0)
        self.play: PlayScreen | None = None  # one of these two has the screen
        self.menus: Menus | None = None
        self.now = 0
        self.opened_at: int | None = None  # when the round opened, if we saw that
        self.round_ms = 0
        self.scored_deal = -1  # the last deal whose score has been logged and saved
        self.saved_match = b""
        self._started = self._wiping = self._drawing = False
        self._seen = self._deal = self._opened_deal = -1
        self.table.watchers.append(self._note)

    def step(self, now: int) -> None:
        self.now = now
        if not self._started:
            self._start()
        # Keys come first: a race is only fair if the table knows of every press made so far.
        for _ in range(_KEYS_IN_A_STEP):
            key = self.kit.keys.poll(now)
            if key is None:
                break
            screen = self.play or self.menus
            if screen:
                screen.press(key, self.kit.keys.pressed_at)
        table = self.table
        self.bots.step(now)
        table.step(now)
        if table.changes != self._seen or table.orphan:
            self._choose_screen()
        if self._wiping:
            self._wiping = self.canvas.wipe_some()
        elif self.play:
            self._drawing = self.play.draw(now)
            if not self._drawing and self._opened_deal != self._deal:
                self._open_round()
        elif self.menus:
            self._drawing = self.menus.draw(now)
        if self.cues.playing:
            self.cues.step(now)

    @property
    def settled(self) -> bool:
        """Whether the screen shows all that there is to show."""
        return not (self._wiping or self._drawing) and self._seen == self.table.changes

    def _start(self) -> None:
        from ligretto import setup

        self._started = True
        setup.begin(self)

    def _note(self, move: int) -> None:
        if self.play:
            self.play.note(move, self.now)

    def _choose_screen(self) -> None:
        table = self.table
        match = table.match
        lost = table.election and age(self.now, table.election.began_at) > _LINK_LOST_MS
        if DEALT <= match.phase <= JAMMED and not lost:
            if not self.play or self._deal != match.deal:
                self._show_play()
        elif self.play and match.phase == STOPPED and self.play.draw(self.now):
            return  # the last card and the call are shown before the menus are loaded
        elif not self.menus:
            self._show_menus()
        self._seen = table.changes

    def _show_play(self) -> None:
        from ligretto.languages import translator

        match = self.table.match
        if self._deal != match.deal:
            self.opened_at = self.now if match.phase < PLAYING else None
        self._deal = match.deal
        if self.menus:
            self.menus.close()
        self.menus = None
        self.play = PlayScreen(
            self.canvas, self.table, self.cues, translator(self.choices.language)
        )
        self._wipe()
        _forget(_NOT_FOR_A_ROUND)

    def _show_menus(self) -> None:
        if self.play:
            self.round_ms = 0 if self.opened_at is None else age(self.now, self.opened_at)
            self.play = None
            self._wipe()
        from ligretto.pages.menus import Menus

        self.menus = Menus(self)

    def _wipe(self) -> None:
        self.canvas.start_wiping()
        self._wiping = self._drawing = True

    def _open_round(self) -> None:
        match = self.table.match
        if match.phase != PLAYING or self.table.orphan:
            return
        self._opened_deal = self._deal
        if self.opened_at is not None:
            self.opened_at = self.now
        if self.settings.log:
            gc.collect()
            used = gc.mem_alloc() if hasattr(gc, "mem_alloc") else 0
            line = '{"event": "open", "round": %d, "deal": "%06x", "heap_used": %d}'
            print(line % (match.round_number, match.deal, used))


def _forget(packages: tuple[str, ...]) -> None:
    """On a board, give these modules' memory to the round. They are imported again after it."""
    if not hasattr(gc, "mem_free"):
        return
    for name in list(sys.modules):
        if any(name.startswith(package) for package in packages):
            del sys.modules[name]
            parent, _, child = name.rpartition(".")
            if parent == "ligretto":
                delattr(sys.modules[parent], child)
    gc.collect()
