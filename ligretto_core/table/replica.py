"""This device's replica of the match, its latest moves, and what it knows of the other members."""

from __future__ import annotations

from ligretto_core import moves
from ligretto_core.match import LOBBY
from ligretto_core.table import packets
from ligretto_core.table.player import Player
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto_core.link import Link
    from ligretto_core.match import Match

SILENCE_MS = 2000  # longer than a board takes to draw or save
HISTORY_LENGTH = 64


class Replica:
    def __init__(self, serial: int, entropy: Callable[[int], bytes], has_screen: bool) -> None:
        self.serial = serial
        self.entropy = entropy
        self.player = Player(has_screen)
        self.match = self.player.match  # its identity is 0 while we have no seat
        self.me = 0
        self.peers: list[Peer] = []  # one for each member, ourselves included
        self.promised = 0  # we follow no referee of a lower term
        self.edition = 0  # goes up whenever the whole match is replaced
        self.history = History()
        self.watchers: list[Callable[[int], None]] = []
        self.wish = False  # whether our player wants to go on
        self.impatient = False  # and without those who aren't ready
        self._agreed = (False, 0)  # the variant and the limit that the wish was for
        self.idle = 0  # as referee, a bit for each member whom the others went on without
        self.wants_seat = False
        self.starts_at = 0  # so many seats make us ready in a lobby, whatever the wish
        # Gaps in a small heap, for the next deal's cards and for their snapshot or their copy.
        # Each is given up just before its use, or small things would settle in it.
        self.spare: list[bytearray] = []

    def ready(self, wish: bool, impatient: bool = False) -> None:
        self._agreed = (self.match.variant, self.match.limit)
        if wish != self.wish or impatient != self.impatient:
            self.wish, self.impatient = wish, impatient
            self.player.touch(True)

    def willing(self) -> bool:
        if self.starts_at and self.match.phase == LOBBY:
            return len(self.match.seats) >= self.starts_at
        return self.wish

    def present(self) -> int:
        """A bit for each member that we hear. Only a referee or an orphan keeps track."""
        present = 0
        for member in range(len(self.peers)):
            if self.peers[member].present:
                present |= 1 << member
        return present

    def enough(self, side: int) -> bool:
        """Whether this side (a bit for each member) may play on without the others.

        It needs more than half of the devices. A score is final once more than half have it, but a
        device forgets when its power is cut, so half must also be sure, unless nobody is missing.
        One that has left is missed by neither side, and vouches for nothing.
        """
        members = here = sure = 0
        for peer in self.peers:
            if peer.left:
                here += 1
            elif side >> members & 1:
                here += 1
                if not peer.flags & packets.UNSURE:
                    sure += 1
            members += 1
        return here == members or (2 * here > members and 2 * sure >= members)

    def apply(self, move: int, now: int) -> bool:
        """Take the next move that the referee has put in order."""
        match = self.match
        phase = match.phase
        if not match.apply(move):
            return False
        self.history.add(move, match)
        if match.phase != phase:
            self.wish = False
            self.player.touch(True)
        elif phase == LOBBY:
            self._ask_again()
        self.player.note(move, now)
        for watcher in self.watchers:
            watcher(move)
        return True

    def publish(self, now: int) -> None:
        """As referee, we have changed more than a move can say: everyone needs a snapshot."""
        self.match.count += 1
        self.replace(self.match, now)

    def replace(self, match: Match, now: int, afresh: bool = False) -> None:
        """Take a whole match in place of ours. `afresh` forgets what we knew of its members."""
        old = self.match
        if match.phase != LOBBY and (afresh or match.phase != old.phase or match.deal != old.deal):
            self.wish = False
        known = {peer.serial: peer for peer in self.peers if not afresh}
        self.peers = [known.get(serial) or Peer(serial, now) for serial in match.members]
        if match.identity:
            self.me = match.members.index(self.serial)
            self.peers[self.me].expect(now)
        if afresh:
            self.promised = match.term if match.identity else 0
            self.impatient = False
        self.match = match
        self._ask_again()
        self.edition += 1
        self.history.restart(match)
        self.spare.clear()
        self.player.restart(match, self.me, now)
        self.player.touch(True)
        for watcher in self.watchers:
            watcher(moves.REPLACED)

    def _ask_again(self) -> None:
        """A player is ready only for the rules that they saw."""
        if self.match.identity and self._agreed != (self.match.variant, self.match.limit):
            self.ready(False)


class History:
    """The moves since count `oldest`, in two terms at most, for a device that missed a few."""

    def __init__(self) -> None:
        self._moves = [0] * HISTORY_LENGTH
        self.oldest = 0
        self.term_began = 0  # the count after the latest NEW_TERM
        self._term = self._earlier_term = 0

    def restart(self, match: Match) -> None:
        self.oldest = self.term_began = match.count
        self._term = match.term

    def add(self, move: int, match: Match) -> None:
        """Note a move that the match has just taken."""
        self._moves[(match.count - 1) % HISTORY_LENGTH] = move
        if match.count - self.oldest > HISTORY_LENGTH:
            self.oldest = match.count - HISTORY_LENGTH
        if moves.kind(move) == moves.NEW_TERM:
            self.oldest = max(self.oldest, self.term_began)
            self.term_began = match.count
            self._earlier_term, self._term = self._term, match.term

    def after(self, count: int) -> int:
        return self._moves[count % HISTORY_LENGTH]

    def term_at(self, count: int) -> int:
        return self._term if count >= self.term_began else self._earlier_term


class Peer:
    """What we last heard from a member. Our own entry says only whether we are UNSURE."""

    def __init__(self, serial: int, now: int) -> None:
        self.serial = serial
        self.heard_at = now
        self.present = False
        self.left = False  # for good
        self.flags = 0
        self.promised = 0  # the highest term that it has agreed to follow
        self.term = 0
        self.count = 0

    def hear(self, flags: int, promised: int, term: int, count: int, now: int) -> None:
        self.present, self.heard_at = True, now
        self.left = False
        self.flags, self.promised = flags, promised
        self.term, self.count = term, count

    def expect(self, now: int) -> None:
        """Count it as here until it has been silent for too long."""
        self.present, self.heard_at = True, now

    def leave(self) -> None:
        self.left, self.present = True, False

    def expire(self, now: int, silence_ms: int) -> None:
        if self.present and age(now, self.heard_at) > silence_ms:
            self.present = False


class Outbox:
    """Puts this device's packets on its link, each under a header that says where we stand."""

    def __init__(self, replica: Replica, link: Link) -> None:
        self.link = link
        self.table_number = 0  # which of the tables in the room
        self.alone = False  # at none of them: we hear nothing and say nothing
        self._replica = replica
        self._packet = packets.Packet()

    def begin(self, kind: int, match: Match | None = None) -> packets.Packet:
        """A header for a packet about our match, or another. Add its fields, and then `send`."""
        replica, packet = self._replica, self._packet
        match = match or replica.match
        if match.phase != LOBBY:
            kind |= packets.RUNNING
        packet.begin(self.table_number, kind, replica.serial, match.identity, replica.promised)
        return packet

    def send(self, now: int) -> bool:
        return self.alone or self.link.send(self._packet.sealed(), now)

    def say_goodbye(self, identity: int, now: int) -> None:
        table = self.table_number | packets.ASIDE
        self._packet.begin(table, packets.GOODBYE, self._replica.serial, identity, 0)
        self.send(now)
