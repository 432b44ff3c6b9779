"""The referee's work in a lobby: who sits where. A board loads it only between matches."""

from __future__ import annotations

from ligretto_core import seating
from ligretto_core.match import PERSON, Match, Seat
from ligretto_core.packing import pack_profile, unpack_profile
from ligretto_core.profile import Profile
from ligretto_core.rules import SEATS_MAX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core import wire
    from ligretto_core.table import Table


def open_lobby(table: Table, now: int) -> None:
    """After a match, its options stand and seats are kept for everyone who is still here."""
    over, members = table.match, [table.serial]
    if table.seated:
        here = [peer.serial for peer in table.peers if peer.present]
        members += [serial for serial in here if serial != table.serial]
        seating.stand_up(table, now)
    # Of two lobbies the lower identity stands, so that latecomers join a rematch and not it them.
    least = 1 << 22 if over.identity else 1 << 23
    match = Match(least + int.from_bytes(table.entropy(3), "little") % least)
    match.variant, match.limit = over.variant, over.limit
    table.finder.profiles = {}
    _lay_seats(table, match, members)
    seating.host(table, match, now)


def welcome(table: Table, hello: wire.Packet, now: int) -> None:
    """Seat a newcomer, or follow a guest's change of name or bots."""
    match, serial, profile = table.match, hello.sender, hello.rest()
    unpack_profile(profile)
    if serial not in match.members and len(match.members) == SEATS_MAX:
        return
    if table.finder.profiles.get(serial) != profile:
        table.finder.profiles[serial] = profile
        _lay_seats(table, match, match.members + ([] if serial in match.members else [serial]))
        seating.publish(table, now)
    peer = table.peers[match.members.index(serial)]
    peer.present, peer.heard_at = True, now
    if not hello.identity:
        table.offer(match, now)


def keep(table: Table, now: int) -> None:
    """Free the seats of devices that have gone silent, and follow our own profile."""
    staying = [peer.serial for peer in table.peers if peer.present]
    changed = table.finder.profiles[table.serial] != pack_profile(table.profile)
    if changed or len(staying) < len(table.peers):
        _lay_seats(table, table.match, staying)
        seating.publish(table, now)


def _lay_seats(table: Table, match: Match, members: list[int]) -> None:
    """People sit first, and bots fill what room is left."""
    known = table.finder.profiles
    known[table.serial] = pack_profile(table.profile)
    table.finder.profiles = {serial: known[serial] for serial in members if serial in known}
    people: list[Seat] = []
    bots: list[Seat] = []
    for member, serial in enumerate(members):
        profile = unpack_profile(known[serial]) if serial in known else Profile()
        seat = Seat(member, PERSON, profile.name)
        seat.stack_size, seat.hints = profile.stack_size, profile.hints
        people.append(seat)
        bots += [Seat(member, profile.level) for _ in range(profile.bots)]
    match.members, match.seats, match.ready = members, (people + bots)[:SEATS_MAX], 0
