"""Milliseconds that wrap round, as `supervisor.ticks_ms` counts them.

Never compare two ticks with `<` or `-`: the first wrap comes a minute after power-on.
"""

MASK = 0x1FFFFFFF
_HALF = 0x10000000


def later(ticks: int, ms: int) -> int:
    return (ticks + ms) & MASK


def since(now: int, then: int) -> int:
    """Milliseconds from `then` to `now`; negative while `then` is still to come."""
    return ((now - then + _HALF) & MASK) - _HALF


def age(now: int, then: int) -> int:
    """Milliseconds since a time known to be past. Unlike `since`, right for six days on end."""
    return (now - then) & MASK
