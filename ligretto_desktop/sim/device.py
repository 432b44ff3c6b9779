"""One simulated device: the real table and bots, with a battery, a clock and a memory."""

from random import Random

from ligretto_core import ticks
from ligretto_core.link import Link
from ligretto_core.match import LOBBY, SCORED, Profile
from ligretto_core.table import Table


class Device:
    def __init__(self, index: int, serial: int, rng: Random) -> None:
        self.index = index
        self.serial = serial
        self.rng = Random(rng.getrandbits(64))
        self.profile = Profile()
        self.autoplay = 0
        self.seats_wanted = 0
        self.variant = False  # whether it asks for that in each lobby
        self.table_name = 0
        self.on = False
        self.stalled_until = 0
        self.drift = 0.0
        self.wraps_at = 0
        self.saved = b""  # what a board keeps over a power cut
        self._saved_round = (0, 0)
        self._clock_start = 0
        self.table: Table

    def power_on(self, link: Link, now_ms: int) -> None:
        # As on a board, the counter wraps soon after power-on, unless a test says when.
        self._clock_start = -(self.wraps_at or now_ms + self.rng.randrange(30_000, 70_000))
        self.on = True
        self._start(link, self.clock(now_ms))

    def _start(self, link: Link, now: int) -> None:
        self._saved_round = (0, 0)
        self.table = table = Table(link, self.serial, self.profile, self.rng.randbytes)
        table.tune(link, self.table_name)
        table.start_at(self.seats_wanted)
        table.let_a_bot_play(self.autoplay)
        table.seek()
        table.restore(self.saved, now)
        table.watch(self._save_scores)

    def clock(self, now_ms: int) -> int:
        return ticks.later(self._clock_start + int(now_ms * self.drift), now_ms)

    def step(self, now_ms: int) -> int:
        """One pass of the loop. Returns when the next is needed, unless a packet comes first."""
        now = self.clock(now_ms)
        if self.variant:
            self._ask_for_the_variant(now)
        self.table.step(now)
        return self._next_work(now_ms)

    def _ask_for_the_variant(self, now: int) -> None:
        """It is ready only once the lobby has that rule."""
        table, match = self.table, self.table.match
        if match.phase == LOBBY:
            table.start_at(self.seats_wanted if match.variant else 0)
            if match.identity and not match.variant and not table.unjudged:
                table.player.set_variant(True, now)

    def _next_work(self, now_ms: int) -> int:
        return now_ms + max(self.table.idle_ms(self.clock(now_ms)), 1)

    def _save_scores(self, _move: int) -> None:
        match = self.table.match
        if match.phase >= SCORED and (match.identity, match.deal) != self._saved_round:
            self.saved, self._saved_round = self.table.save(), (match.identity, match.deal)
