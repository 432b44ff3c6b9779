"""One device's place at a table. Time and packets go in; the agreed match comes out.

A device is looking for a table (`finder`), is its `referee`, follows one as a `guest`, or has
lost it and holds an `election`. The `inbox` sorts the packets. See docs/protocol.md.

A part is imported where it is first needed, so that a board holds only those that it is using.
"""

from __future__ import annotations

from ligretto_core import wire
from ligretto_core.finder import Finder
from ligretto_core.history import History
from ligretto_core.inbox import Inbox
from ligretto_core.match import LOBBY, Match
from ligretto_core.player import Player
from ligretto_core.rules import SEATS_MAX
from ligretto_core.ticks import age, later, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto_core.election import Election
    from ligretto_core.guest import Guest
    from ligretto_core.link import Link
    from ligretto_core.peers import Peer
    from ligretto_core.profile import Profile
    from ligretto_core.referee import Referee
    from ligretto_core.transfer import Receiver, Sender

_CHORES_MS = 50
_RACE_MS = 4
# A flood must not keep us from the keys, but a slow board must keep up with a ring.
_PACKETS_IN_A_STEP = 3
_MS_FOR_ONE_MORE = 5  # since the step before
_DEAF_MS = 1000  # what has waited for longer may be from a device that has restarted since
_BACKLOG_PACKETS = 256
_GONE_HOME_MS = 3000


class Table:
    def __init__(
        self, link: Link, serial: int, profile: Profile, entropy: Callable[[int], bytes], now: int
    ) -> None:
        self.link = link
        self.serial = serial
        self.profile = profile
        self.entropy = entropy
        self.name = 0  # which of the tables in the room
        self.match = Match(0)
        self.seated = False
        self.me = self.seat = 0  # our number among the members, and our player's seat
        self.peers: list[Peer] = []  # one for each member, ourselves included
        self.promised = 0  # we follow no referee of a lower term
        self.wish = False  # whether our player wants to go on
        self.seats_wanted = 0  # start by ourselves once so many are seated
        self.changes = 0  # goes up whenever there is something new to show
        self.rejected = 0  # packets that were damaged or made no sense
        self.other_version = 0  # the protocol of a device that we can't play with
        self.watchers: list[Callable[[int], None]] = []
        self.history = History()
        self.player = Player(self)
        self.finder = Finder(self, now)
        self.sender: Sender | None = None
        self.receiver: Receiver | None = None
        self.guest: Guest | None = None  # a seated device is either this or the referee
        self.referee: Referee | None = None
        self.election: Election | None = None
        self.orphan = False  # True while there is an election
        self.wake_at = self._chores_at = self._stepped_at = now
        self._rest_ms, self._dice = _CHORES_MS, serial % 65536 + 1
        self._hurried = self.has_news = False
        self._inbox = Inbox(self)
        self._incoming, self._outgoing = wire.Packet(), wire.Packet()

    def step(self, now: int) -> None:
        late_ms = since(now, self.wake_at)
        deaf = late_ms > _DEAF_MS or late_ms < -_DEAF_MS  # after three days, late looks early
        most = _PACKETS_IN_A_STEP + age(now, self._stepped_at) // _MS_FOR_ONE_MORE
        self._stepped_at = now
        for _ in range(_BACKLOG_PACKETS if deaf else most):
            size = self.link.receive_into(self._incoming.data, now)
            if not size:
                break
            self._hurried = True
            try:
                if not deaf:
                    self._inbox.take(self._incoming, size, now)
            except ValueError:
                self.rejected += 1
        if self._hurried or deaf or late_ms >= 0:
            self._work(now)

    def hurry(self) -> None:
        """There is something to tell the others."""
        self._hurried = self.has_news = True

    def willing(self) -> bool:
        if self.seats_wanted and self.match.phase == LOBBY:
            return len(self.match.seats) >= self.seats_wanted
        return self.wish

    def present(self) -> int:
        """A bit for each member that we hear. Only a referee or an orphan keeps track."""
        present = 0
        for member in range(len(self.peers)):
            present |= self.peers[member].present << member
        return present

    def apply(self, move: int, now: int) -> bool:
        """Take the next move that the referee has put in order."""
        match = self.match
        phase = match.phase
        if not match.apply(move):
            return False
        self.history.add(move, match)
        if match.phase != phase:
            self.wish = False
            self.hurry()
        self.player.note(move, now)
        for watcher in self.watchers:
            watcher(move)
        return True

    def begin(self, kind: int, match: Match) -> wire.Packet:
        if match.phase != LOBBY:
            kind |= wire.RUNNING
        if match is self.match:
            kind |= wire.FROM_REFEREE if self.referee else 0
            if match.phase == LOBBY:
                kind |= wire.FULL if len(match.members) == SEATS_MAX else 0
            elif self.finder.forebears:
                kind |= wire.WENT_ON
        self._outgoing.begin(self.name, kind, self.serial, match.identity, self.promised)
        return self._outgoing

    def send(self, now: int) -> bool:
        return self.link.send(self._outgoing.sealed(), now)

    def say_goodbye(self, identity: int, now: int) -> None:
        self._outgoing.begin(self.name | wire.ASIDE, wire.GOODBYE, self.serial, identity, 0)
        self.send(now)

    # Snapshots

    def offer(self, match: Match, now: int) -> None:
        if self.sender is None:
            from ligretto_core.transfer import Sender

            self.sender = Sender(self, now)
        self.sender.offer(match, now)

    def take_piece(self, packet: wire.Packet, now: int) -> Match | None:
        if self.receiver is None:
            from ligretto_core.transfer import Receiver

            self.receiver = Receiver()
        return self.receiver.take(packet, now)

    def receiving(self, now: int) -> bool:
        return self.receiver is not None and self.receiver.busy(now)

    # Changes of role

    def become_guest(self, now: int) -> None:
        from ligretto_core.guest import Guest

        self.referee, self.guest = None, Guest(self, now)

    def follow(self, term: int) -> None:
        if self.orphan:
            self.changes += 1
            self.hurry()
        self.promised = term
        self.election, self.orphan = None, False

    def lose_referee(self, now: int) -> None:
        if self.match.phase == LOBBY:  # nothing is at stake yet
            from ligretto_core import seating

            seating.stand_up(self, now)
        elif not self.orphan:
            from ligretto_core.election import Election

            if self.referee:
                self.become_guest(now)
            self.election, self.orphan = Election(self, now), True
            self.sender = None
            self.changes += 1
            self.hurry()

    # The work of a step

    def _work(self, now: int) -> None:
        if self.election:
            self.election.step(now)
        if self.referee:
            self.referee.judge(now)
        if age(now, self._chores_at) >= self._rest_ms:
            # Two radios that keep the same beat can drown each other out for ever.
            self._dice = self._dice * 75 % 65537
            self._chores_at, self._rest_ms = now, _CHORES_MS + self._dice % 8
            self._do_chores(now)
        if self.guest:
            self.guest.report(now)
        self._hurried = False
        self.wake_at = later(self._chores_at, self._rest_ms)
        if self.sender and self.sender.busy():
            self.wake_at = self.sender.step(now)
        if self.referee and self.referee.races.holding:
            self.wake_at = later(now, _RACE_MS)

    def _do_chores(self, now: int) -> None:
        self.finder.step(now)
        if self.referee:
            if not self.referee.keep_order(now):
                self.lose_referee(now)
            elif self.referee:  # a rematch has a new one
                self.referee.judge(now)
        elif self.guest and not self.orphan and self.guest.referee_is_silent(now):
            self.lose_referee(now)
