"""A profile as bytes, for a HELLO; and a match, for a deal, a device that returns and storage."""

from __future__ import annotations

import struct

from ligretto_core.match import LEVEL_MAX, LOBBY
from ligretto_core.profile import NAME_BYTES, STACK_MIN, Profile
from ligretto_core.rules import SEATS_MAX, STACK_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto_core.match import Match

HEAD = "<IIIIHHHBBBBBB"
MEMBER = "<IB"
SEAT = "<BBBBh8s"


def pack_name(name: str) -> bytes:
    """Latin-1, padded with spaces."""
    codes = [ord(letter) if 32 <= ord(letter) < 256 else ord("?") for letter in name]
    return bytes((codes + [32] * NAME_BYTES)[:NAME_BYTES])


def unpack_name(data: bytes) -> str:
    if min(data) < 32:
        raise ValueError("control character in a name")
    return "".join([chr(code) for code in data]).rstrip()


def pack_profile(profile: Profile) -> bytes:
    numbers = (profile.bots, profile.level, profile.stack_size, profile.hints)
    return bytes(numbers) + pack_name(profile.name)


def unpack_profile(data: bytes) -> Profile:
    bots, level, stack_size, hints = data[:4]
    if bots >= SEATS_MAX or not 0 < level <= LEVEL_MAX:
        raise ValueError("impossible bots")
    if not STACK_MIN <= stack_size <= STACK_SIZE or hints > 1:
        raise ValueError("impossible handicap")
    profile = Profile(unpack_name(data[4:]), bots, level)
    profile.stack_size, profile.hints = stack_size, bool(hints)
    return profile


def pack_match(match: Match) -> bytes:
    where = (match.identity, match.term, match.count, match.deal, match.round_number)
    state = (match.ready, match.away, match.phase, match.paused_by)
    table = (int(match.variant), match.limit, len(match.members), len(match.seats))
    parts = [struct.pack(HEAD, *(where + state + table))]
    for number, serial in enumerate(match.members):
        parts.append(struct.pack(MEMBER, serial, match.judged[number]))
    for seat in match.seats:
        player = (seat.owner, seat.level, seat.stack_size, int(seat.hints))
        parts.append(struct.pack(SEAT, *(player + (seat.total, pack_name(seat.name)))))
    if match.phase != LOBBY:
        parts.append(bytes(match.round.data))
    return b"".join(parts)
