"""Real tables and bots play on 32-bit MicroPython, over a link that loses packets."""

import contextlib
import io
import json

from tests.runtimes import micropython

TABLES = """
import gc, json
from ligretto_core import ticks
from ligretto_core.chance import Chance
from ligretto_core.link import Link
from ligretto_core.match import PLAYING, SCORED
from ligretto_core.match import Profile
from ligretto_core.table import Table

chance = Chance(b"a linked round")
now = ticks.MASK - 9000

class Air(Link):
    def __init__(self):
        self.waiting = []

    def send(self, packet, now):
        for table in devices:
            if table.link is not self and chance.below(10):
                table.link.waiting.append(bytes(packet))
        return True

    def receive_into(self, buffer, now):
        if not self.waiting:
            return 0
        packet = self.waiting.pop(0)
        buffer[: len(packet)] = packet
        return len(packet)

def entropy(size):
    return bytes([chance.below(256) for _ in range(size)])

def device(serial):
    table = Table(Air(), serial, Profile("\\xc4iti"), entropy)
    table.start_at(3)
    table.let_a_bot_play(5)
    table.seek()
    return table

def tick():
    global now
    now = ticks.later(now, 20)
    for table in devices:
        table.step(now)

def all_in(phase):
    return all([table.match.phase == phase for table in devices])

devices = [device(0xF00000 + 100 * n) for n in range(3)]
"""

ROUND = """
def main():
    while not (all_in(PLAYING) and devices[0].match.count > 30):
        tick()
    yield
    serial = [table.serial for table in devices if table.is_referee][0]
    devices[:] = [each for each in devices if each.serial != serial]
    for _ in range(150):
        tick()
    devices.append(device(serial))
    for steps in range(20000):
        tick()
        if all_in(SCORED):
            break
        if steps % 100 == 0:
            yield
    matches = [table.match for table in devices]
    print(json.dumps([[m.phase, m.term, m.deal, m.totals(), m.seats[1].name] for m in matches]))
"""


def test_a_round_with_a_power_cut_ends_as_it_does_on_the_desktop():
    on_micropython = json.loads(micropython.run(TABLES + ROUND))
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(TABLES + ROUND + "list(main())", {})
    assert on_micropython == json.loads(printed.getvalue())
    phase, term, _, totals, name = on_micropython[0]
    assert on_micropython == [on_micropython[0]] * 3
    assert (phase, name) == (7, "Äiti") and term > 16 and max(totals) > 0
