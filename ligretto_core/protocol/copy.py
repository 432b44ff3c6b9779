"""This device's copy of the match, and what it knows of the other members."""

from __future__ import annotations

from ligretto_core.match import LOBBY, Match
from ligretto_core.moves import REPLACED
from ligretto_core.protocol.history import History
from ligretto_core.protocol.peers import Peer
from ligretto_core.protocol.player import Player

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Copy:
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
        self._seats_wanted = 0

    def ready(self, wish: bool) -> None:
        if wish != self.wish:
            self.wish = wish
            self.player.touch(True)

    def start_at(self, seats: int) -> None:
        self._seats_wanted = seats

    def willing(self) -> bool:
        if self._seats_wanted and self.match.phase == LOBBY:
            return len(self.match.seats) >= self._seats_wanted
        return self.wish

    def promise(self, term: int) -> None:
        self.promised = term

    def present(self) -> int:
        """A bit for each member that we hear. Only a referee or an orphan keeps track."""
        present, bit = 0, 1
        for peer in self.peers:
            present |= bit if peer.present else 0
            bit <<= 1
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
            self.player.touch(True)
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
        self.match = match
        self.edition += 1
        self.history.restart(match)
        self.player.restart(match, self.me, now)
        self.player.touch(True)
        for watcher in self.watchers:
            watcher(REPLACED)
