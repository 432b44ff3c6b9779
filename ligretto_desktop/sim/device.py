"""One simulated device: the real table and bots, with a battery, a clock and a memory."""

from collections.abc import Callable
from random import Random

from ligretto_core import moves, ticks
from ligretto_core.link import Link
from ligretto_core.match import LOBBY, SCORED, Profile
from ligretto_core.table import Table


class Device:
    """Times that end in `_ms`, `due` and `stalled_until` are the simulation's, and never wrap."""

    def __init__(self, index: int, serial: int, rng: Random, time_ms: Callable[[], int]) -> None:
        self.index = index
        self.serial = serial
        self.rng = Random(rng.getrandbits(64))
        self.time_ms = time_ms
        self.profile = Profile()
        self.autoplay = 0
        self.seats_wanted = 0
        self.variant = False  # whether it asks for that in each lobby
        self.table_name = 0
        self.on = False
        self.due = 0  # when it next has work, unless a packet comes first
        self.stalled_until = 0
        self.drift = 0.0
        self.wraps_at = 0
        self.saved = b""  # what a board keeps over a power cut
        self.on_refresh: Callable[[int], None] = lambda _: None  # is told when it has drawn
        self._saved_round = (0, 0)
        self._clock_start = 0
        self.link: Link
        self.table: Table

    def power_on(self, link: Link) -> None:
        # As on a board, the counter wraps soon after power-on, unless a test says when.
        self._clock_start = -(self.wraps_at or self.time_ms() + self.rng.randrange(30_000, 70_000))
        self.on, self.link = True, link
        self.wake()
        self._start(link)

    def _start(self, link: Link) -> None:
        self._saved_round = (0, 0)
        self.table = table = Table(link, self.serial, self.profile, self.rng.randbytes)
        table.tune(link, self.table_name)
        table.start_at(self.seats_wanted)
        table.let_a_bot_play(self.autoplay)
        table.seek()
        table.restore(self.saved, self.now)
        table.watch(self._save_scores)

    def clock(self, now_ms: int) -> int:
        return ticks.later(self._clock_start + int(now_ms * self.drift), now_ms)

    @property
    def now(self) -> int:
        """By its own clock."""
        return self.clock(self.time_ms())

    def wake(self) -> None:
        self.due = self.time_ms()

    def step(self, now_ms: int) -> None:
        """One pass of the loop."""
        now = self.clock(now_ms)
        if self.variant:
            self._ask_for_the_variant(now)
        self.table.step(now)
        self.on_refresh(now_ms)
        idle_ms = self.table.idle_ms(now)
        self.due = now_ms + (idle_ms if idle_ms > 0 else 1)

    def shows(self, card: int) -> bool:
        """Whether its player can see that card in the centre."""
        return self.table.player.view.piles(card) > 0

    def is_free_to_play(self) -> bool:
        return self.table.player.can_act() and not self.table.unjudged

    def play_from(self, place: int) -> None:
        player = self.table.player
        player.act(moves.PLAY, player.seat, place, 0, self.now)
        self.wake()

    def _ask_for_the_variant(self, now: int) -> None:
        """It is ready only once the lobby has that rule."""
        table, match = self.table, self.table.match
        if match.phase == LOBBY:
            table.start_at(self.seats_wanted if match.variant else 0)
            if match.identity and not match.variant and not table.unjudged:
                table.player.set_variant(True, now)

    def _save_scores(self, _move: int) -> None:
        match = self.table.match
        if match.phase >= SCORED and (match.identity, match.deal) != self._saved_round:
            self.saved, self._saved_round = self.table.save(), (match.identity, match.deal)
