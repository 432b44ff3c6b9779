"""`ligretto sim --players N --matches K --seed S`"""

import argparse
import json
import os
import re
from pathlib import Path

from ligretto_core.rules import SEATS_MAX, SEATS_MIN
from ligretto_desktop.commands._arguments import REPEATS, SEED, whole_number
from ligretto_desktop.commands._progress import Bar
from ligretto_desktop.errors import warn
from ligretto_desktop.files import Output
from ligretto_desktop.records import as_we_wrote_it, encode
from ligretto_desktop.sim.matches import command_for, play_matches
from ligretto_desktop.sim.media import MEDIA

HELP = "let bots play whole matches over a simulated link, and check that the devices agree"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    players = whole_number(SEATS_MIN, SEATS_MAX)
    parser.add_argument("--players", type=players, default=4, metavar="N", help="2 to 12 devices")
    parser.add_argument("--link", choices=list(MEDIA), type=str.lower, default="uart")
    parser.add_argument("--faults", choices=["none", "harsh"], type=str.lower, default="none")
    parser.add_argument("--matches", type=REPEATS, default=1, metavar="K", help="up to a million")
    parser.add_argument("--seed", type=SEED, default=0, metavar="S", help="repeats a run exactly")
    parser.add_argument(
        "--people", action="store_true", help="whole handhelds, played by keys, with people's whims"
    )
    parser.add_argument("--variant", action="store_true", help="with building on the row")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--records", type=Path, metavar="DIR", help="save DIR/match-0.json, ...")


def run(args: argparse.Namespace) -> int:
    if args.records:
        _check_the_records_places(args)
    room_for = MEDIA[args.link].room_for
    if args.players > room_for:
        warn(
            f"{args.link} has room for {room_for} players. With {args.players} many"
            " packets collide, and a device that falls behind is slow to catch up."
        )
    play = play_matches
    if args.people:
        from ligretto_desktop.sim.people.evening import play_evening as play  # loads Blinka
    table = (args.players, args.link, args.faults == "harsh", args.matches, args.seed, args.variant)
    bar = Bar("match", args.matches)
    bar.show(0)
    outcome = play(*table, progress=lambda done, rounds: bar.show(done, f", round {rounds}"))
    if args.records:
        for number, record in enumerate(outcome.records):
            _output(args, number).write(encode(record))
    if args.json:
        keys = ["totals", "disagreements", "rounds", "violation"]
        if args.people:
            keys += ["stuck", "scores_lost", "choices"]
        print(json.dumps({key: getattr(outcome, key) for key in keys}))
    else:
        for number, totals in enumerate(outcome.totals):
            print(f"Match {number}: {' '.join(map(str, totals))}")
        print(
            f"{outcome.rounds} rounds in {outcome.simulated_ms / 60_000:.0f} simulated minutes, "
            f"{outcome.power_cuts} power cuts, {outcome.disagreements} disagreements"
        )
        if args.people:
            print(f"{outcome.stuck} stuck, {outcome.scores_lost} scores lost")
            print("Choices:", ", ".join(f"{name} {n}" for name, n in outcome.choices.items()))
    if outcome.violation:
        warn(f"{outcome.violation}. Repeat it with: {command_for(*table, args.people)}")
    return 1 if outcome.violation else 0


def _check_the_records_places(args: argparse.Namespace) -> None:
    args.records.mkdir(parents=True, exist_ok=True)
    taken = (re.fullmatch(r"match-([0-9]+)\.json", name, re.I) for name in os.listdir(args.records))
    for number in sorted({0, *(int(found[1]) for found in taken if found)}):
        if number < args.matches:
            _output(args, number)


def _output(args: argparse.Namespace, number: int) -> Output:
    def is_of_a_simulation(content: bytes) -> bool:
        """Seats have names in a record of `ligretto play`, but here only with --people."""
        record = as_we_wrote_it(content)
        return record is not None and (args.people or not record.names)

    return Output(args.records / f"match-{number}.json", "sim", is_of_a_simulation)
