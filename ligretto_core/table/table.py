"""One device's place at a table. Time and packets go in; the agreed match comes out.

A screen reads the table and asks it in the player's words. `player` makes the moves, `roles.py`
says what the device is at any moment, and docs/protocol.md explains the whole.
"""

from __future__ import annotations

from ligretto_core.match import JAMMED
from ligretto_core.protocol import wire
from ligretto_core.protocol.copy import Copy
from ligretto_core.protocol.post import Post
from ligretto_core.table.bot_seats import IDLE_MS, BotSeats
from ligretto_core.table.inbox import Inbox
from ligretto_core.table.roles import Roles
from ligretto_core.ticks import age, later, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto_core.link import Link
    from ligretto_core.match import Match
    from ligretto_core.profile import Profile

_CHORES_MS = 50
_RACE_MS = 4
_SEATS_IN_A_STEP = 2  # of the search that the next shift in a jam will need
# A flood must not keep us from the keys, but a slow board must keep up with a ring.
_PACKETS_IN_A_STEP = 3
_MS_FOR_ONE_MORE = 5  # since the step before
_DEAF_MS = 1000  # what has waited for longer may be from a device that has restarted since
_BACKLOG_PACKETS = 256


class Table:
    def __init__(
        self,
        link: Link,
        serial: int,
        profile: Profile,
        entropy: Callable[[int], bytes],
        has_screen: bool = False,
    ) -> None:
        self.copy = copy = Copy(serial, entropy, has_screen)
        self.player = copy.player
        self.post = Post(copy, link)
        self.roles = Roles(copy, self.post, profile)
        self.bots = BotSeats(copy)
        self.inbox = Inbox(copy, self.post, self.roles)
        self.rejected = 0  # packets that were damaged or made no sense
        self.wake_at = self._chores_at = self._stepped_at = 0
        self._rest_ms, self._dice = _CHORES_MS, serial % 65536 + 1
        self._packet = wire.Packet()

    @property
    def match(self) -> Match:
        return self.copy.match

    def waiting(self, now: int) -> bool:
        """Whether too few devices have been here, for so long that the player should know."""
        return self.roles.election is not None and self.roles.election.waiting(now)

    def watch(self, watcher: Callable[[int], None]) -> Callable[[], None]:
        """It is told each agreed move, or `moves.REPLACED`, until the result is called."""
        self.copy.watchers.append(watcher)
        return lambda: self.copy.watchers.remove(watcher)

    def seek(self) -> None:
        """Look for a seat, and open a lobby if there is none."""
        self.roles.seek(True)
        self.player.touch()

    def ready(self, wish: bool = True) -> None:
        """For the next round or match or, in a pause, to end the round."""
        self.copy.ready(wish)

    def go_on_with_bots(self) -> None:
        if self.roles.election:
            self.roles.election.give_up_on_the_missing()

    def leave(self, now: int) -> None:
        """For good. The inbox says goodbye for as long as it hears that match."""
        self.roles.seek(False)
        self.ready(False)
        self.roles.stand_up(now)

    def step(self, now: int) -> None:
        if not 0 < since(self.bots.wake_at, now) <= IDLE_MS:
            self.bots.step(now)
        away_ms, self._stepped_at = age(now, self._stepped_at), now
        size = self.post.link.receive_into(self._packet.data, now)
        if size:
            self._take_packets(size, away_ms, now)
        if size or self.player.has_news or away_ms > _DEAF_MS or since(now, self.wake_at) >= 0:
            self._work(now)

    def _take_packets(self, size: int, away_ms: int, now: int) -> None:
        deaf, packet = away_ms > _DEAF_MS, self._packet
        most = _BACKLOG_PACKETS if deaf else _PACKETS_IN_A_STEP + away_ms // _MS_FOR_ONE_MORE
        while size:
            try:
                if not deaf:
                    self.inbox.take(packet, size, now)
            except ValueError:
                self.rejected += 1
            most -= 1
            size = most and self.post.link.receive_into(packet.data, now)

    def _work(self, now: int) -> None:
        # A board is slow to tell whether an object is true, hence each `is not None`.
        roles = self.roles
        if roles.election:
            roles.hold_election(roles.election, now)
        if roles.referee is not None:
            roles.referee.judge(now)
        if age(now, self._chores_at) >= self._rest_ms:
            # Two radios that keep the same beat can drown each other out for ever.
            self._dice = self._dice * 75 % 65537  # the next of a cheap random series
            self._chores_at, self._rest_ms = now, _CHORES_MS + self._dice % 8
            self._do_chores(now)
        news, finder = self.player.has_news and self.player.take_news(), roles.finding
        if roles.guest is not None:
            flags = roles.election.flags(now) if roles.election else 0
            roles.guest.step(news, flags, finder is not None and finder.receiver.busy(now), now)
        self.wake_at = later(self._chores_at, self._rest_ms)
        if finder and finder.sending():
            self.wake_at = finder.sender.step(now)
        if roles.referee is not None and roles.referee.races.holding:
            self.wake_at = later(now, _RACE_MS)
        match = self.copy.match
        if match.phase == JAMMED and not match.search(_SEATS_IN_A_STEP):
            self.wake_at = now

    def _do_chores(self, now: int) -> None:
        roles = self.roles
        if roles.finding or (roles.wants_seat and not self.copy.match.identity):
            roles.finder(now).step(now)
        referee, guest = roles.referee, roles.guest
        if guest is not None:
            if guest.referee_is_silent(now):
                roles.lose_referee(now)
        elif referee is None:
            if self.copy.match.identity:  # seated with no role: we ran out of memory in changing it
                roles.lose_referee(now)
        elif not referee.keep_order(now):
            roles.lose_referee(now)
        elif referee.dealer.rematch:
            roles.finder(now).open_lobby(now)
        else:
            referee.judge(now)
