"""The handheld. One pass of its loop is `App.step`: keys, bots, table, screen, sound."""

from __future__ import annotations

from ligretto import modules
from ligretto.canvas import Canvas
from ligretto.cues import Cues
from ligretto.stopwatch import Stopwatch
from ligretto_core.match import COUNTDOWN, DEALT, JAMMED, PLAYING
from ligretto_core.moves import REPLACED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto.choices import Choices
    from ligretto.kit import Kit
    from ligretto.pages.menus import Menus
    from ligretto.play.screen import PlayScreen
    from ligretto.practice.session import Session
    from ligretto.settings import Settings
    from ligretto_core.bots import Bots
    from ligretto_core.table import Table

_ROOMY_BYTES = 125_000  # with less to spare at this point, the menus must be frugal
FRESH_STARTS = 3  # between two rounds
_KEYS_IN_A_STEP = 4


class App:
    table: Table
    bots: Bots
    choices: Choices
    reserve: bytearray | None
    canvas: Canvas
    cues: Cues
    now: int

    def __init__(
        self,
        kit: Kit,
        settings: Settings,
        title_first: bool = False,
        clock: Callable[[], int] | None = None,
        canvas: Canvas | None = None,
    ) -> None:
        """With `title_first`, the table's code is loaded later, between key presses.

        `clock` tells when a refresh has ended. Without one, a refresh is taken to cost no time.
        """
        from ligretto import setup

        self.kit = kit
        self.settings = settings
        self.roomy = not 0 < modules.heap_free() < _ROOMY_BYTES
        self.clock = clock or (lambda: self.now)
        self.canvas = canvas or Canvas(kit.display, kit.colour)
        self.cues = Cues(kit)
        self.play: PlayScreen | None = None  # one of these two has the screen
        self.menus: Menus | Session | None = None
        self.imports: list[str] = []  # to be made, one a pass
        self.practice = ""  # the tutorial or speed test that has been asked for
        self.ready = False  # whether there is a table yet
        self.now = 0
        self.deal = self.scored_deal = -1  # the deals last shown, and last logged and saved
        self.opening = False  # the play screen has yet to show an open round
        self.cluttered = False  # and code that the round won't need is still in memory
        self.stopwatch = Stopwatch(False)
        self.kept: tuple[int, ...] = ()  # the `standing` that was last saved
        self.forgot = False  # whether the memory held no save
        self.saved_match = b""
        self.seen = -1
        self.fresh_starts = FRESH_STARTS
        self._drawing = True
        self._put_off = False
        setup.prepare(self, title_first)

    def step(self, now: int) -> None:
        try:
            self._step(now)
        except MemoryError:
            # A heap in small pieces can fail to load a page. Starting the menus afresh joins them.
            if self.menus is None or not self.fresh_starts:
                raise
            self.fresh_starts -= 1
            self.menus, self.seen = None, -1
            modules.forget("ligretto.pages ligretto.practice")

    def _step(self, now: int) -> None:
        self.now = now
        # Keys come first: a race is only fair if the table knows of every press made so far.
        for _ in range(_KEYS_IN_A_STEP):
            key = self.kit.keys.poll(now)
            if key is None:
                break
            if self.play:
                if self.play.press(key, self.kit.keys.pressed_at):
                    return  # it has drawn its answer, which is enough for one pass
            elif self.menus:
                self.menus.press(key, self.kit.keys.pressed_at)
        if self.ready:
            self.bots.step(now)
            self.table.step(now)
        news = not self.ready or self.table.changes != self.seen
        if news or self.table.orphan:
            self._choose_screen()
        screen = self.menus if self.play is None else self.play
        # Taking a move and drawing it each cost up to 10 ms, so the keys are read in between.
        self._put_off = news and self.play is not None and not self._put_off
        fresh = self.canvas.fresh  # the pass that shows a whole screen has taken long enough
        self._drawing = self._put_off or (screen is not None and screen.draw(now))
        if not (self._drawing or fresh):
            if self.imports:
                modules.load(self.imports.pop(0))
            elif self.play is not None and (self.opening or self.cluttered):
                self._open_round()
        if self.cues.playing:
            self.cues.step(now)

    @property
    def settled(self) -> bool:
        """Whether the screen shows all that there is to show."""
        return (
            self.ready and not (self._drawing or self.imports) and self.seen == self.table.changes
        )

    def note(self, move: int) -> None:
        if self.play:
            self.play.note(move, self.now)
            if move == REPLACED and self.standing() not in ((), self.kept):
                self.play = None  # the table has other members now

    def standing(self) -> tuple[int, ...]:
        """Changes whenever the match needs saving."""
        table = self.table
        match = table.match
        if not match.rounds_scored():
            return ()
        staying = len([peer for peer in table.peers if not peer.left])
        return (match.identity, match.rounds_scored(), len(match.members), staying)

    def in_round(self) -> bool:
        """Whether the play screen is the one to show."""
        if not self.ready or not DEALT <= self.table.match.phase <= JAMMED:
            return False
        election = self.table.election
        return not election or not election.waiting(self.now)

    def _choose_screen(self) -> None:
        if self.ready:
            self.stopwatch.run(
                self.table.match.phase == PLAYING and not self.table.orphan, self.now
            )
        if self.play and self.deal == self.table.match.deal and self.in_round():
            self.seen = self.table.changes
        else:
            from ligretto.scenes import change

            change(self)

    def _open_round(self) -> None:
        match = self.table.match
        if self.table.orphan:
            return
        if self.cluttered and match.phase >= COUNTDOWN:
            from ligretto.scenes import tidy

            tidy(self)
            return
        if match.phase != PLAYING or not self.opening:
            return
        self.opening = False
        if self.settings.log:
            line = '{"event": "open", "round": %d, "deal": "%06x", "heap_used": %d}'
            print(line % (match.round_number, match.deal, modules.heap_used()))
