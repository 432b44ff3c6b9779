"""CI has no firmware, so the deployed game's heap and allocation are guarded on MicroPython.

Its sizes differ a little from a board's. Each bound is just over what is measured here.
A stale pointer can keep garbage for a round, and bytes that look like a pointer can keep it for
good. So the least of several rounds counts, and of several places in the heap.
"""

import json
from statistics import median

from ligretto_core.match import PLAYING, STOPPED
from tests.runtimes import micropython
from tests.runtimes.drive import drive_for


def measure(script):
    return json.loads(micropython.run(*drive_for(script)))


ALONE = """
def main():
    before = yield
    from handheld import Handheld

    handheld = Handheld(1, seats=SEATS, bots=SEATS - 1, autoplay="expert")
    app, now, used = handheld.app, 0, [0] * ROUNDS
    app.step(now)
    for number in range(ROUNDS):
        while app.table.match.phase != PLAYING or not app.settled:
            now += 100 if app.settled else 1
            handheld.step(now)
        surface = app.surface  # this runtime takes pixels and widths for pointers
        surface._buffer[:], surface._font = bytes(len(surface._buffer)), -1
        for at in range(len(surface._columns)):
            surface._columns[at] = 0
        used[number] = (yield) - before
        app.table.match.round.concede()
        app.table.match.enter(STOPPED)
        app.table.player.touch()
    print(json.dumps(used))
"""


def heap_in_play(seats, rounds, shift=0):
    numbers = f"SEATS, ROUNDS, PLAYING, STOPPED = {seats, rounds, PLAYING, STOPPED}\n"
    return measure(numbers + f"padding = bytearray({shift})\n" + ALONE)


def later_rounds(seats):
    return min(min(heap_in_play(seats, 4, shift)[1:]) for shift in (400, 1000, 7000))


def test_the_heap_in_play_is_small_and_twelve_seats_take_little_more_than_two():
    two = later_rounds(2)
    assert two < 106_500
    assert later_rounds(12) - two < 3000


def test_the_heap_does_not_grow_in_100_rounds():
    used = heap_in_play(2, 100)
    assert min(used[75:]) - min(used[25:50]) < 200  # one block a round would be 800


def test_the_rules_alone_with_twelve_seats():
    used = measure("""
def main():
    before = yield
    from ligretto_core.rules import Round

    cards = Round(12)
    print((yield) - before)
""")
    assert used < 7300


LINKED = """
from handheld import Handheld

from ligretto import heap

heap.SMALL = False  # the two share their code, so neither may free it
both = anna, ben = Handheld(1, seats=2), Handheld(2, seats=2)
anna.uart.peer, ben.uart.peer = ben.uart, anna.uart
now = 0

def run(ms, step=Handheld.weigh_a_step):
    global now
    anna.allocated = ben.allocated = 0
    for _ in range(0, ms, 10):
        now += 10
        step(anna, now)
        step(ben, now)
    return max(anna.allocated, ben.allocated)

def main():
    while anna.app.table.match.phase != 3:
        run(100, Handheld.step)
    for handheld in both:
        for seat in range(2):
            handheld.app.table.match.round.deal(seat, bytes(range(40)))
        handheld.app.table.player.touch()
    run(1000, Handheld.step)
    yield
    plays = []
    for turn in range(16):
        both[turn % 2].keys.waiting = "a"
        plays.append(run(300))
    assert anna.app.table.match.round.in_centre(0) == 8
    run(2500, Handheld.step)  # until the last notice has gone
    print(json.dumps({"plays": plays, "idle": run(2000)}))
"""


def test_idle_passes_allocate_nothing_and_a_play_little():
    allocated = measure(LINKED)
    assert allocated["idle"] == 0
    assert 0 < median(allocated["plays"]) <= 500
