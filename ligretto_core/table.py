"""One device's place at a table. Time and packets go in; the agreed match comes out.

A device is looking for a table (`finder`), is its `referee`, follows one as a `guest`, or has
lost it and holds an `election`. docs/protocol.md tells the whole story.
"""

from __future__ import annotations

from ligretto_core import moves, wire
from ligretto_core.election import Election
from ligretto_core.finder import Finder
from ligretto_core.guest import Guest
from ligretto_core.history import History
from ligretto_core.link import intact
from ligretto_core.match import LOBBY, TERM_STEP, WON, Match
from ligretto_core.peers import Peer
from ligretto_core.player import Player
from ligretto_core.referee import Referee
from ligretto_core.ticks import age, later, since
from ligretto_core.transfer import PIECE_GAP_MS, Receiver, Sender

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto_core.link import Link
    from ligretto_core.profile import Profile

REPLACED = 0  # what a watcher is told in place of a move when the whole match is new
_CHORES_MS = 50
_RACE_MS = 4
_PACKETS_IN_A_STEP = 3  # a flood must not keep us from the keys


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
        self.guest = Guest(self)
        self.finder = Finder(self, now)
        self.sender = Sender(self)
        self.receiver = Receiver()
        self.referee: Referee | None = None
        self.election: Election | None = None
        self.orphan = False  # True while there is an election
        self.wake_at = self._chores_at = now
        self._hurried = False
        self._incoming, self._outgoing = wire.Packet(), wire.Packet()

    def step(self, now: int) -> None:
        for _ in range(_PACKETS_IN_A_STEP):
            size = self.link.receive_into(self._incoming.data, now)
            if not size:
                break
            try:
                self._take(self._incoming, size, now)
            except ValueError:
                self.rejected += 1
            self._hurried = True
        if self._hurried or since(now, self.wake_at) >= 0:
            self._work(now)

    def hurry(self) -> None:
        """There is something to tell the others."""
        self._hurried = self.guest.has_news = True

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
        self.player.look()
        for watcher in self.watchers:
            watcher(move)
        return True

    def begin(self, kind: int, match: Match) -> wire.Packet:
        if match.phase != LOBBY:
            kind |= wire.RUNNING
        if self.referee and match is self.match:
            kind |= wire.FROM_REFEREE
        self._outgoing.begin(self.name, kind, self.serial, match.identity, self.promised)
        return self._outgoing

    def send(self, now: int) -> bool:
        return self.link.send(self._outgoing.sealed(), now)

    # Changes of role

    def sit_down(self, match: Match, now: int) -> None:
        """Join a match that we were sent or have saved. We may have forgotten part of it."""
        self.peers, self.referee, self.promised = [], None, match.term
        self._replace(match, now)
        self.peers[self.me].flags = wire.UNSURE
        self.guest.referee_heard_at = now
        self.follow(match.term)
        if match.phase != LOBBY:
            self.wish = False
            self._lose_referee(now)

    def restore(self, match: Match, now: int) -> None:
        """Take up a match that this device saved before it was switched off."""
        if match.phase == WON:
            self.finder.left, self.finder.finished = match.identity, match
        elif self.serial in match.members:
            self.finder.wants_seat = True
            self.sit_down(match, now)

    def stand_up(self, now: int) -> None:
        if self.match.phase == WON:
            self.finder.left, self.finder.finished = self.match.identity, self.match
        self.match, self.seated, self.referee = Match(0), False, None
        self.follow(0)
        self.sender.cancel()
        self.finder.listening_since = now
        self.changes += 1

    def leave(self, now: int) -> None:
        """Leave for good. There is no goodbye: the others notice the silence."""
        if self.match.phase != LOBBY:
            self.finder.left, self.finder.finished = self.match.identity, None
        self.finder.wants_seat = self.wish = False
        self.stand_up(now)

    def host(self, match: Match, now: int) -> None:
        """Be the referee of a new table."""
        self.peers, self.referee = [], None
        self._replace(match, now)
        for peer in self.peers:
            peer.present = True
        self.follow(match.term)
        self.referee = Referee(self, now)

    def publish(self, now: int) -> None:
        """As referee, we have changed more than a move can say: everyone needs a snapshot."""
        self.match.count += 1
        self._replace(self.match, now)
        if self.referee:
            self.referee.restart()

    def follow(self, term: int) -> None:
        if self.orphan:
            self.changes += 1
            self.hurry()
        self.promised, self.election, self.orphan = term, None, False

    def _lose_referee(self, now: int) -> None:
        if self.match.phase == LOBBY:  # nothing is at stake yet
            self.stand_up(now)
        elif not self.orphan:
            self.referee, self.election, self.orphan = None, Election(self, now), True
            self.sender.cancel()
            self.changes += 1
            self.hurry()

    def _take_over(self, now: int) -> None:
        self.follow(self.promised)
        for peer in self.peers:
            peer.present &= peer.promised == self.promised
        self.peers[self.me].present, self.peers[self.me].flags = True, 0
        self.apply(moves.ruling(moves.NEW_TERM, self.promised), now)
        self.sender.cancel()
        self.referee = Referee(self, now)

    def _replace(self, match: Match, now: int) -> None:
        old = self.match
        if match.phase != LOBBY and (match is old or match.phase != old.phase):
            self.wish = False
        known = {peer.serial: peer for peer in self.peers}
        self.peers = [known.get(serial) or Peer(serial, now) for serial in match.members]
        self.match, self.seated = match, True
        self.me = match.members.index(self.serial)
        self.seat = match.seat_of(self.me)
        self.peers[self.me].present = True
        self.history.restart(match)
        self.sender.cancel()
        self.player.restart(now)
        self.hurry()
        for watcher in self.watchers:
            watcher(REPLACED)

    # The work of a step

    def _work(self, now: int) -> None:
        if self.referee:
            self.referee.judge(now)
        if self.election and self.election.won(now):
            self._take_over(now)
        if age(now, self._chores_at) >= _CHORES_MS:
            self._chores_at = now
            self._do_chores(now)
            if self.referee:
                self.referee.judge(now)
        if self.seated and not self.referee:
            self.guest.report(now)
        self.sender.step(now)
        self._hurried = False
        if self.referee and self.referee.races.holding:
            self.wake_at = later(now, _RACE_MS)
        elif self.sender.busy():
            self.wake_at = later(now, PIECE_GAP_MS)
        else:
            self.wake_at = later(self._chores_at, _CHORES_MS)

    def _do_chores(self, now: int) -> None:
        self.finder.step(now)
        if self.referee:
            if not self.referee.keep_order(now):
                self._lose_referee(now)
        elif self.election:
            if self.match.phase == WON and self.wish and age(now, self.election.began_at) > 3000:
                self.stand_up(now)  # the others have gone home
        elif self.seated and self.guest.referee_is_silent(now):
            self._lose_referee(now)

    # Packets. Raising ValueError drops one and counts it.

    def _take(self, packet: wire.Packet, size: int, now: int) -> None:
        data = packet.data
        if not intact(packet.first(size)) or data[0] != wire.MAGIC:
            raise ValueError("not our packet")
        if data[2] != self.name:
            return
        if data[1] != wire.VERSION:
            self.changes += self.other_version != data[1]
            self.other_version = data[1]
            return
        if not packet.open(size):
            raise ValueError("wrong size")
        if packet.sender == self.serial or packet.kind == wire.PONG:
            return
        if packet.kind == wire.PING:
            pong = self.begin(wire.PONG, self.match)
            pong.write(packet.read(2), 2)
            pong.write(packet.sender, 3)
            self.send(now)
        elif packet.kind == wire.HELLO:
            self.finder.take_hello(packet, now)
        elif not self.seated or packet.identity != self.match.identity:
            self.finder.take_stranger(packet, now)
        elif packet.sender in self.match.members:
            self._take_from_member(packet, self.match.members.index(packet.sender), now)

    def _take_from_member(self, packet: wire.Packet, member: int, now: int) -> None:
        kind, term = packet.kind, packet.term
        if kind == wire.STATUS:
            self._take_status(packet, member, now)
        elif kind == wire.ANSWER:
            if self.referee and term == self.promised:
                self.referee.races.take_answer(member, packet.read(1), packet.read(2))
        elif not packet.flags & wire.FROM_REFEREE:
            if kind == wire.PIECE and self.orphan and self.match.phase != WON:
                self._take_piece(packet, False, now)
        elif term % TERM_STEP != member:
            raise ValueError("not this device's term")
        elif term < self.promised:
            return  # a deposed referee
        elif self.referee:
            self._lose_referee(now)
        elif kind == wire.MOVES:
            self.guest.take_moves(packet, now)
        elif term == self.promised and kind == wire.ASK:
            self.guest.take_question(packet, now)
        elif term == self.promised and kind == wire.PIECE and self.guest.behind:
            self._take_piece(packet, True, now)

    def _take_status(self, packet: wire.Packet, member: int, now: int) -> None:
        flags = packet.read(1)
        orphan = flags & wire.ORPHAN
        if not (self.referee or self.orphan):
            if not (
                orphan and packet.term >= self.promised and member == self.promised % TERM_STEP
            ):
                return
            self._lose_referee(now)  # it has stepped down
        term, count = packet.read(3), packet.read(3)
        if term > packet.term:
            raise ValueError("a term that was never promised")
        if self.referee and packet.term > self.promised:
            self._lose_referee(now)
        if self.referee and (orphan or packet.term < self.promised):
            return  # it doesn't hear us yet
        if not self.seated:
            return
        peer = self.peers[member]
        if self.referee and term == peer.term and count < peer.count and not flags & wire.UNSURE:
            return  # overtaken on its way
        peer.present, peer.heard_at, peer.promised = True, now, packet.term
        peer.flags, peer.term, peer.count = flags, term, count
        if self.referee:
            self.referee.take_status(member, packet, now)
        elif self.election:
            self.election.hear(packet.term, now)

    def _take_piece(self, packet: wire.Packet, from_referee: bool, now: int) -> None:
        new, old = self.receiver.take(packet, now), self.match
        if new is None or new.identity != old.identity:
            return
        if not from_referee:
            if new.phase == WON and new.members == old.members:  # we had missed the end
                self.promised = max(self.promised, new.term)
                self._replace(new, now)
        elif new.term == self.promised and (new.term != old.term or new.count > old.count):
            if self.serial in new.members:
                self._replace(new, now)
            else:
                self.stand_up(now)
