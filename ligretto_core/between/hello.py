"""A profile as bytes, for a HELLO."""

from __future__ import annotations

from ligretto_core.levels import LEVELS
from ligretto_core.profile import NAME_BYTES, STACK_MIN, Profile
from ligretto_core.rules import SEATS_MAX, STACK_SIZE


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
    if bots >= SEATS_MAX or not 0 < level <= len(LEVELS):
        raise ValueError("impossible bots")
    if not STACK_MIN <= stack_size <= STACK_SIZE or hints > 1:
        raise ValueError("impossible handicap")
    profile = Profile(unpack_name(data[4:]), bots, level)
    profile.stack_size, profile.hints = stack_size, bool(hints)
    return profile
