"""How a device gets a seat, or gets its seat back. It says HELLO, and a snapshot answers.

The `Seeker` asks and the `Usher` answers. Every device has both.
"""

from __future__ import annotations

from ligretto_core.match import LOBBY, PAUSED, PERSON, STACK_MIN, WON, Match, Profile, Seat
from ligretto_core.opponents import LEVELS
from ligretto_core.rules import SEATS_MAX, STACK_SIZE
from ligretto_core.table import packets
from ligretto_core.table.snapshots import Receiver, Sender, pack_name, unpack_name
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.table.past import Past
    from ligretto_core.table.replica import Outbox, Replica
    from ligretto_core.table.roles import Roles

NEW_LOBBY = 1 << 23  # a rematch has a lower identity than this
_HOLDS_SCORES = 2  # a running match's HELLO has this, plus its rounds scored, for "wants a seat"
_HELLO_MS = 200
_LISTEN_MS = 600
_HEARD_MS = 2500


class Neighbours:
    """What we have lately heard of devices that aren't in our match."""

    def __init__(self) -> None:
        self.match_heard_at: int | None = None
        self._heard: dict[int, tuple[int, str | None]] = {}  # when, and its name, by serial

    def match_nearby(self, now: int) -> bool:
        return self.match_heard_at is not None and age(now, self.match_heard_at) < _HEARD_MS

    def hear(self, serial: int, name: str | None, now: int) -> None:
        """A latecomer or, with no name, one of our players who is in another match."""
        if name is None or len(self.names(now)) < SEATS_MAX:
            self._heard[serial] = (now, name)

    def names(self, now: int) -> dict[int, str | None]:
        heard = self._heard
        self._heard = {each: heard[each] for each in heard if age(now, heard[each][0]) < _HEARD_MS}
        return {each: heard[each][1] for each in self._heard}


class Usher:
    """Runs our lobby, if we have one, and calls members back to a running match."""

    def __init__(
        self, replica: Replica, outbox: Outbox, roles: Roles, past: Past, profile: Profile
    ) -> None:
        self._replica, self._roles, self._past = replica, roles, past
        self.profile = profile
        self.sender = Sender(replica, outbox)
        self.neighbours = Neighbours()
        self._profiles: dict[int, bytes] = {}  # of those in our lobby, by serial

    def open_lobby(self, now: int) -> None:
        """After a match, its options stand and seats are kept for everyone who is ready."""
        replica, over = self._replica, self._replica.match
        # Of two lobbies the lower identity stands, so that latecomers join a rematch.
        least = NEW_LOBBY // 2 if over.identity else NEW_LOBBY
        lobby = Match(least + int.from_bytes(replica.entropy(3), "little") % least)
        lobby.variant, lobby.limit = over.variant, over.limit
        here = [serial for member, serial in enumerate(over.members) if over.ready >> member & 1]
        self._profiles = {}
        self._lay_seats(lobby, [replica.serial] + [each for each in here if each != replica.serial])
        self._roles.host(lobby, now)

    def keep_lobby(self, now: int) -> None:
        """Free the seats of devices that have gone silent, and follow our own profile."""
        replica = self._replica
        staying = [peer.serial for peer in replica.peers if peer.present]
        changed = self._profiles.get(replica.serial) != _pack_profile(self.profile)
        if changed or len(staying) < len(replica.peers):
            self._lay_seats(replica.match, staying)
            replica.publish(now)

    def take_hello(self, packet: packets.Packet, now: int) -> None:
        replica, roles = self._replica, self._roles
        match, serial = replica.match, packet.sender
        wants_seat, left = packet.read(1), packet.read(3)
        if not match.identity or left == match.identity:
            return
        if match.phase == LOBBY:
            if roles.referee and wants_seat and packet.identity in (0, match.identity):
                self._welcome(packet, now)
            return
        outsider = serial not in match.members
        if outsider and roles.referee and self._may_return(packet, wants_seat, left):
            self._past.take_back(serial, now)
        if serial in match.members:
            # A referee calls a device back. So does an orphan, which needs it for an election.
            member = match.members.index(serial)
            answers = roles.referee or (roles.election and roles.election.speaks_to(member, now))
            if answers and not replica.peers[member].left:
                self.offer_our_match(now)
        elif wants_seat and not packet.flags & packets.RUNNING:
            self.neighbours.hear(serial, _unpack_profile(packet.rest()).name, now)

    def offer_our_match(self, now: int) -> None:
        flags = packets.FROM_REFEREE if self._roles.referee else 0
        if self._past.forebears:
            flags |= packets.WENT_ON
        self.sender.offer(self._replica.match, flags, now)

    def _welcome(self, hello: packets.Packet, now: int) -> None:
        """Seat a newcomer if there is room, or follow a guest's change of name or bots."""
        replica, lobby = self._replica, self._replica.match
        serial, profile = hello.sender, hello.rest()
        _unpack_profile(profile)
        members = lobby.members if serial in lobby.members else lobby.members + [serial]
        if len(members) > SEATS_MAX:
            return
        if self._profiles.get(serial) != profile:
            self._profiles[serial] = profile
            self._lay_seats(lobby, members)
            replica.publish(now)
        replica.peers[members.index(serial)].expect(now)
        if not hello.identity:
            self.offer_our_match(now)

    def _lay_seats(self, lobby: Match, members: list[int]) -> None:
        """People sit first, and bots fill what room is left."""
        known = self._profiles
        known[self._replica.serial] = _pack_profile(self.profile)
        self._profiles = {serial: known[serial] for serial in members if serial in known}
        people: list[Seat] = []
        bots: list[Seat] = []
        for member, serial in enumerate(members):
            profile = _unpack_profile(known[serial]) if serial in known else Profile()
            seat = Seat(member, PERSON, profile.name)
            seat.stack_size, seat.hints = profile.stack_size, profile.hints
            people.append(seat)
            bots += [Seat(member, profile.level) for _ in range(profile.bots)]
        lobby.members, lobby.seats, lobby.ready = members, (people + bots)[:SEATS_MAX], 0

    def _may_return(self, hello: packets.Packet, wants_seat: int, left: int) -> bool:
        """Whether a bot has this device's seat, and we have every score that it has."""
        past = self._past
        if hello.sender not in past.vacated:
            return False
        if hello.flags & packets.RUNNING:
            return 0 <= wants_seat - _HOLDS_SCORES <= past.forebears.get(hello.identity, -1)
        # What it left may be another table that went on from our match, so it has to ask.
        return left not in past.forebears and bool(wants_seat or not left)


class Seeker:
    """Looks for a match that has a seat for us. With none about, it has the usher open a lobby."""

    def __init__(
        self, replica: Replica, outbox: Outbox, roles: Roles, past: Past, usher: Usher
    ) -> None:
        self._replica, self._outbox = replica, outbox
        self._roles, self._past, self._usher = roles, past, usher
        self.receiver = Receiver(replica.spare)
        self.curious = False  # we have heard a table that might have a seat for us
        self.full = False  # whether the lobby that we last heard has no room
        self.went_on_in = -1  # the deal in which we were called to a table that went on with bots
        self._listening_since: int | None = None
        self._hello_at: int | None = None

    def step(self, now: int) -> None:
        replica, guest = self._replica, self._roles.guest
        match = replica.match
        if match.identity or not replica.wants_seat or self._listening_since is None:
            self._listening_since, self.full = now, False
        else:
            # Each device listens for a different time, so that usually only one opens a lobby.
            listen_ms = _LISTEN_MS + replica.serial % 300
            if self._usher.neighbours.match_nearby(now):
                listen_ms += _LISTEN_MS
            if age(now, self._listening_since) > listen_ms or self._outbox.alone:
                self._usher.open_lobby(now)
        if self.curious or (match.phase == LOBBY and guest and not guest.behind):
            due = self._hello_at is None or age(now, self._hello_at) >= _HELLO_MS
            if due and not self.receiver.busy(now):
                self._say_hello(now)

    def take_stranger(self, packet: packets.Packet, now: int) -> None:
        """A packet of another match than ours, which may have a seat for us."""
        replica, past = self._replica, self._past
        if packet.flags & packets.RUNNING:
            self._usher.neighbours.match_heard_at = now
            if packet.sender in past.vacated and replica.match.phase >= PAUSED:
                self._usher.neighbours.hear(packet.sender, None, now)
        if packet.identity in past.left:
            missed_the_end = packet.kind == packets.STATUS and packet.read(1) & packets.ORPHAN
            if missed_the_end and past.finished and past.finished.identity == packet.identity:
                self._usher.sender.offer(past.finished, 0, now)
        elif self._is_of_interest(packet, now):
            self.curious = True
            found = self.receiver.take(packet, now) if packet.kind == packets.PIECE else None
            went_on = packet.flags & packets.WENT_ON
            if found and found.phase == WON and LOBBY < replica.match.phase < WON and not went_on:
                return  # the match before ours, from a device that has restarted into it
            if found and replica.serial in found.members and past.keeps_our_scores(found):
                if replica.match.phase != LOBBY:
                    past.note_the_missing(found.members)
                self.went_on_in = found.deal if went_on else -1
                self._roles.sit_down(found, now)

    def _is_of_interest(self, packet: packets.Packet, now: int) -> bool:
        replica, roles = self._replica, self._roles
        running, refereed = packet.flags & packets.RUNNING, packet.flags & packets.FROM_REFEREE
        fellow, lower = (
            packet.sender in replica.match.members,
            packet.identity < replica.match.identity,
        )
        if packet.kind == packets.MOVES and not running:  # another lobby
            rematch = replica.wish and (roles.election or (fellow and roles.guest))
            if (replica.match.phase == LOBBY and lower) or (replica.match.phase == WON and rematch):
                roles.stand_up(now)
            self.full, self._listening_since = packet.flags & packets.FULL > 0, now
        if replica.match.phase == LOBBY:
            return bool(running or (replica.wants_seat and not replica.match.identity))
        if not (running and fellow):
            return False
        # Some of us have gone on, under a lower identity. Of two such tables, the lower stands.
        self._usher.neighbours.hear(packet.sender, None, now)
        if roles.election:
            return bool(lower or refereed)
        return lower and self._past.just_split(now)

    def _say_hello(self, now: int) -> None:
        self.curious, self._hello_at = False, now
        match, packet = self._replica.match, self._outbox.begin(packets.HELLO)
        if match.phase == LOBBY:
            packet.write(int(self._replica.wants_seat), 1)
        else:
            packet.write(min(_HOLDS_SCORES + match.rounds_scored(), 255), 1)
        packet.write(self._past.left[-1], 3)
        packet.write_bytes(_pack_profile(self._usher.profile))
        self._outbox.send(now)


def _pack_profile(profile: Profile) -> bytes:
    numbers = (profile.bots, profile.level, profile.stack_size, profile.hints)
    return bytes(numbers) + pack_name(profile.name)


def _unpack_profile(data: bytes) -> Profile:
    bots, level, stack_size, hints = data[:4]
    if bots >= SEATS_MAX or not 0 < level <= len(LEVELS):
        raise ValueError("impossible bots")
    if not STACK_MIN <= stack_size <= STACK_SIZE or hints > 1:
        raise ValueError("impossible handicap")
    profile = Profile(unpack_name(data[4:]), bots, level)
    profile.stack_size, profile.hints = stack_size, bool(hints)
    return profile
