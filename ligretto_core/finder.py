"""How devices find a table, take seats in its lobby, and find their way back to a match."""

from __future__ import annotations

from ligretto_core import wire
from ligretto_core.match import LOBBY, STAND_IN_LEVEL, TERM_STEP, WON, Match, Seat
from ligretto_core.profile import Profile, unpack_profile
from ligretto_core.rules import SEATS_MAX
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.table import Table

_HELLO_MS = 200
_LISTEN_MS = 600
_SPLIT_MS = 1500


class Finder:
    def __init__(self, table: Table, now: int) -> None:
        self._table = table
        self.wants_seat = False
        self.left = 0  # the match that we have finished with, and won't be called back to
        self.finished: Match | None = None  # kept for a device that missed the end
        self.busy = False  # whether the referee that we last heard is in the middle of a match
        self.listening_since = self._hello_at = now
        self._split_at = now - _SPLIT_MS  # when we last went on with bots
        self._curious = False
        self._profiles: dict[int, bytes] = {}

    def step(self, now: int) -> None:
        table = self._table
        # Each device listens for a different time, so that usually only one opens a lobby.
        nobody_hosts = age(now, self.listening_since) > _LISTEN_MS + table.serial % 300
        if nobody_hosts and self.wants_seat and not table.seated:
            self.busy = False
            self._open_lobby(Match(0), [table.serial], now)
        lobby_guest = table.seated and table.match.phase == LOBBY and table.referee is None
        due = age(now, self._hello_at) >= _HELLO_MS and not table.receiver.busy(now)
        if due and (self._curious or (lobby_guest and not table.guest.behind)):
            self._curious, self._hello_at = False, now
            packet = table.begin(wire.HELLO, table.match)
            packet.write(self.wants_seat, 1)
            packet.write(self.left, 3)
            packet.write_bytes(table.profile.pack())
            table.send(now)

    def take_hello(self, packet: wire.Packet, now: int) -> None:
        table = self._table
        match, serial = table.match, packet.sender
        wants_seat, left, profile = packet.read(1), packet.read(3), packet.rest()
        unpack_profile(profile)
        if not table.seated or left == match.identity:
            return
        if match.phase != LOBBY:
            # A referee calls a device back. So does an orphan, which needs it for an election.
            if serial in match.members and (table.referee or table.orphan):
                table.sender.offer(match, now)
        elif table.referee and wants_seat and packet.identity in (0, match.identity):
            if serial not in match.members and len(match.members) == SEATS_MAX:
                return
            if self._profiles.get(serial) != profile:
                self._profiles[serial] = profile
                newcomer = [] if serial in match.members else [serial]
                self._reseat(match.members + newcomer, now)
            peer = table.peers[match.members.index(serial)]
            peer.present, peer.heard_at = True, now
            if not packet.identity:
                table.sender.offer(match, now)

    def take_stranger(self, packet: wire.Packet, now: int) -> None:
        """A packet with our table's name, from another match than ours."""
        table = self._table
        match = table.match
        running, refereed = packet.flags & wire.RUNNING, packet.flags & wire.FROM_REFEREE
        if packet.identity == self.left:
            if self.finished and packet.kind == wire.STATUS and packet.read(1) & wire.ORPHAN:
                table.sender.offer(self.finished, now)
            return
        if table.seated and packet.kind == wire.MOVES:
            gives_way = match.phase == LOBBY and (running or packet.identity < match.identity)
            if gives_way or (match.phase == WON and table.wish and not table.referee):
                table.stand_up(now)
        if not table.seated:
            interested = running or self.wants_seat
            if refereed:
                self.listening_since, self.busy = now, bool(running)
        elif match.phase == LOBBY:
            interested = running
        else:  # perhaps our side has gone on without the others, as a new table
            # If two players chose that at the same moment, the lower identity stands.
            just_split = age(now, self._split_at) < _SPLIT_MS
            ours = running and refereed and packet.sender in match.members
            interested = ours and (
                table.orphan or (just_split and packet.identity < match.identity)
            )
        if not interested:
            return
        self._curious = True
        if packet.kind == wire.PIECE:
            found = table.receiver.take(packet, now)
            if found and table.serial in found.members:
                if match.phase != LOBBY:
                    self.left, self.finished = match.identity, None
                self.wants_seat = True
                table.sit_down(found, now)

    def keep_lobby(self, now: int) -> None:
        """Free the seats of devices that have gone silent, and follow our own profile."""
        table = self._table
        staying = [peer.serial for peer in table.peers if peer.present]
        if len(staying) < len(table.peers) or self._profiles[table.serial] != table.profile.pack():
            self._reseat(staying, now)

    def found_rematch(self, now: int) -> None:
        """Open a new lobby, with seats kept for everyone who is still here."""
        table = self._table
        over = table.match
        others = [
            peer.serial for peer in table.peers if peer.present and peer.serial != table.serial
        ]
        table.stand_up(now)
        self._open_lobby(over, [table.serial] + others, now)

    def go_on_with_bots(self, now: int) -> None:
        """Give up on the missing devices: those who are here carry on as a new table."""
        table = self._table
        match = table.match
        here = [peer.serial for peer in table.peers if peer.present]
        for seat in match.seats:
            serial = match.members[seat.owner]
            if serial not in here:
                serial, seat.level = table.serial, seat.level or STAND_IN_LEVEL
            seat.owner = here.index(serial)
        self.left, self.finished, self._split_at = match.identity, None, now
        match.identity, match.members = self._new_identity(), here
        match.term = TERM_STEP + here.index(table.serial)
        match.ready = match.away = 0
        table.host(match, now)

    def _new_identity(self) -> int:
        return int.from_bytes(self._table.entropy(3), "little") or 1

    def _open_lobby(self, options: Match, members: list[int], now: int) -> None:
        match = Match(self._new_identity())
        match.variant, match.limit = options.variant, options.limit
        self._profiles = {}
        self._lay_seats(match, members)
        self._table.host(match, now)

    def _reseat(self, members: list[int], now: int) -> None:
        self._lay_seats(self._table.match, members)
        self._table.publish(now)

    def _lay_seats(self, match: Match, members: list[int]) -> None:
        """People sit first, and bots fill what room is left."""
        own = self._table.profile.pack()
        known = self._profiles
        known[self._table.serial] = own
        self._profiles = {serial: known[serial] for serial in members if serial in known}
        people: list[Seat] = []
        bots: list[Seat] = []
        for member, serial in enumerate(members):
            profile = unpack_profile(known[serial]) if serial in known else Profile()
            people.append(profile.seat(member))
            bots += [Seat(member, profile.level) for _ in range(profile.bots)]
        match.members, match.seats, match.ready = members, (people + bots)[:SEATS_MAX], 0
