"""Times a table on the cable, with no screen or keys. Both boards run the part in part.txt."""

import gc
import json
import os
from time import monotonic_ns

import board
from supervisor import ticks_ms

from ligretto.links.framing import own_sender
from ligretto.links.uart import open_link
from ligretto_core.match import Profile
from ligretto_core.rules import STACK, Round
from ligretto_core.table import Table

PLAYING, JAMMED = 3, 4
PLAY, UNJAM = 1, 10
EXPERT = 5
SLOW_US = 1500
TWO_COLOURS = (range(40), list(range(20, 40)) + list(range(20)))


def seated(bots):
    link = open_link(board.GP0, board.GP1)
    table = Table(link, own_sender(), Profile("", bots, EXPERT), os.urandom)
    table.start_at(2 + 2 * bots)
    table.seek()
    while table.match.phase != PLAYING:
        table.step(ticks_ms())
    return table


def deal(table, decks, stack_size):
    """Each board lays out the same cards for itself."""
    cards = Round(len(decks))
    for seat, deck in enumerate(decks):
        cards.deal(seat, bytes(deck), stack_size)
    table.match.round.data[:] = cards.data
    table.player.look()


def run(table, ms):
    end = ticks_ms() + ms
    while ticks_ms() < end:
        table.step(ticks_ms())


def slow_steps(table, ms):
    """Their times in µs. Reading this clock allocates, so we collect between steps."""
    slow, end = [], ticks_ms() + ms
    while ticks_ms() < end:
        gc.collect()
        for _ in range(250):
            now, before, began = ticks_ms(), monotonic_ns(), monotonic_ns()
            table.step(now)
            us = (monotonic_ns() - began - (began - before)) // 1000
            if us > SLOW_US:
                slow.append(us)
    return slow


def plays(table):
    """The seats take turns, and note when they play or see a card. The chips' clocks agree."""
    player, times = table.player, []
    run(table, 300 * (player.seat == 0))  # until the other board is watching
    for turn in range(40):
        if turn == 20:
            deal(table, TWO_COLOURS, 15)
            run(table, 100)
        gc.collect()
        seat, seen = turn % 2, -1
        if seat == player.seat:
            run(table, 40 + turn * 37 % 60)
            times.append(monotonic_ns() // 1000)
            assert player.act(PLAY, seat, STACK, 0, ticks_ms())
        else:
            while seen == player.changes or player.view.in_centre(seat) <= turn % 20 // 2:
                seen = player.changes
                table.step(ticks_ms())
            times.append(monotonic_ns() // 1000)
        run(table, 40)
    return times


def two():
    table = seated(0)
    deal(table, TWO_COLOURS, 15)
    run(table, 500)
    before = gc.mem_alloc()
    run(table, 1000)
    allocated, began = gc.mem_alloc() - before, ticks_ms()
    share = sum(slow_steps(table, 2000)) / (ticks_ms() - began) / 1000
    return table, {"allocated": allocated, "slow_share": share, "times": plays(table)}


def busy():
    table = seated(5)
    return table, {"longest": max(slow_steps(table, 5000))}


def jam():
    """Every 1 is deep in a stack, but for one that the last seat's hand shows after a shift."""
    table, others = seated(5), [card for card in range(40) if card % 10]
    decks = [others[:1] + [0, 10, 20, 30] + others[1:]] * 11
    decks.append(others[:1] + [10, 20, 30] + others[1:34] + [0] + others[34:])
    deal(table, decks, 10)
    shifts, slow = [], []
    table.watch(lambda move: move == UNJAM and shifts.append(move))
    while not shifts or table.match.phase == JAMMED:
        slow += slow_steps(table, 100)
    return table, {"longest": max(slow)}


def main():
    with open("part.txt") as file:
        table, found = {"two": two, "busy": busy, "jam": jam}[file.read()]()
    found["event"] = "found"
    print(json.dumps(found))
    run(table, 10_000)


main()
