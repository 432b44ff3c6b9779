"""Packets for tests, and a table's worth of traffic over a simulated medium."""

import time
from binascii import crc32
from dataclasses import dataclass
from random import Random

from ligretto_core.ticks import MASK


def packet(body):
    return body + crc32(body).to_bytes(4, "little")


def drain(link, now=0):
    buffer, packets = bytearray(60), []
    while size := link.receive_into(buffer, now):
        packets.append(bytes(buffer[:size]))
    assert len(buffer) == 60
    return packets


@dataclass
class Outcome:
    delivered: float  # the share of (packet, listener) pairs
    delays: list
    copies: int
    strays: int  # own packets, and those of other tables


def chatter(medium, seconds, table_size=None, seed=0, every_ms=False):
    """Eight packets a second from each device, stepping only when `wake_at` asks."""
    rng, devices = Random(seed), range(medium.devices)
    table_size = table_size or medium.devices
    links = [medium.power_on(index) for index in devices]
    for index in devices:
        links[index].tune(index // table_size)
    clocks = [MASK - rng.randrange(seconds * 1000) for _ in devices]
    talk_at = [rng.randrange(1, 125) for _ in devices]
    sent, first, copies, strays = {}, {}, 0, 0
    now, end = 0, seconds * 1000
    while now < end + 1000:
        medium.advance(now)
        for index in devices:
            clock = (clocks[index] + now) & MASK
            if every_ms or medium.wake_at(index) == now:
                for heard in drain(links[index], clock):
                    sender, sent_at = sent[heard]
                    strays += sender == index or sender // table_size != index // table_size
                    copies += (heard, index) in first
                    first.setdefault((heard, index), now - sent_at)
            if talk_at[index] <= now < end:
                talk_at[index] = now + 1 + int(rng.expovariate(1 / 124))
                new = packet(rng.randbytes(21))
                sent[new] = (index, now)
                links[index].send(memoryview(new), clock)
        wakes = [at for at in map(medium.wake_at, devices) if at is not None]
        soonest = min([*wakes, *(talk_at if now < end else ()), end + 1000])
        now = now + 1 if every_ms else max(now + 1, soonest)
    pairs = len(sent) * (table_size - 1)
    return Outcome(len(first) / pairs, sorted(first.values()), copies, strays)


class Bench:
    """Steps some links on a fake clock that is about to wrap, and keeps what each hears."""

    def __init__(self, links, carry=lambda ms: None, real=False):
        self.links = links
        self.heard = [[] for _ in links]
        self.ms = 0
        self._carry = carry
        self._real = real  # the kernel carries these packets, and may take a moment

    @property
    def now(self):
        return (MASK - 40 + self.ms) & MASK

    def run(self, ms):
        for _ in range(ms):
            self.ms += 1
            self._carry(self.ms)
            for link, heard in zip(self.links, self.heard):
                heard += drain(link, self.now)

    def send(self, index, data):
        for _ in range(200):
            if self.links[index].send(memoryview(data), self.now):
                return
            self.run(1)
        raise AssertionError("the link never had room")

    def expect(self, wanted):
        """Each link hears just these packets, in order."""
        for _ in range(300):
            self.run(5)
            if self.heard == wanted:
                break
            if self._real:
                time.sleep(0.005)
        self.run(60)
        assert self.heard == wanted
        self.heard = [[] for _ in self.links]
