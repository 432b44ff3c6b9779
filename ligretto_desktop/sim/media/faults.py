"""How bad a link is, and what it does to bytes."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

DELAY_MAX_MS = 500


@dataclass
class Faults:
    """Shares of packets, from sender to receiver. A medium uses those that it can have."""

    loss: float = 0.0  # damaged packets included
    damage: float = 0.0  # the share of the lost that arrive, but wrong
    duplicates: float = 0.0
    delay_floor_ms: float = 0.0
    delay_mean_ms: float = 0.0
    wedges: float = 0.0  # ESP-NOW's buffer goes bad

    @classmethod
    def harsh(cls, rng: Random) -> Faults:
        return cls(
            loss=rng.uniform(0, 0.3),
            damage=rng.uniform(0, 0.3),
            duplicates=rng.uniform(0, 0.5),
            delay_floor_ms=rng.uniform(0, 30),
            delay_mean_ms=rng.uniform(30, 100),
            wedges=rng.uniform(0, 0.001),
        )

    def delay_ms(self, rng: Random) -> float:
        """Drawn for each copy of a packet, which is what reorders them."""
        if not self.delay_mean_ms:
            return 0.0
        tail = rng.expovariate(1) * (self.delay_mean_ms - self.delay_floor_ms)
        return min(self.delay_floor_ms + tail, DELAY_MAX_MS)


def damaged(data: bytes, rng: Random) -> bytes:
    """With a wrong byte, a missing byte, its end cut off, or noise in the middle."""
    at = rng.randrange(len(data))
    kind = rng.randrange(4)
    if kind == 0:
        return data[:at] + bytes((data[at] ^ rng.randrange(1, 256),)) + data[at + 1 :]
    if kind == 1:
        return data[:at] + data[at + 1 :]
    if kind == 2:
        return data[:at]
    return data[:at] + rng.randbytes(rng.randrange(1, 40)) + data[at:]
