"""`ligretto sim --people` and `races --people`, and faults put back to show that they notice."""

import json
from functools import partial

import pytest

from ligretto_core import strangers
from ligretto_core.between import election
from ligretto_core.bots import Bots
from ligretto_core.protocol.player import Player
from ligretto_core.referee import races
from ligretto_core.rules import Round
from ligretto_desktop.cli import main
from ligretto_desktop.sim.fairness import measure
from ligretto_desktop.sim.people.evening import play_evening
from ligretto_desktop.sim.people.races import KINDS, Handhelds


@pytest.mark.parametrize("link", ["uart", "espnow", "rfm69", "udp"])
def test_people_get_through_an_evening(link, capsys):
    words = f"sim --people --players 3 --link {link} --matches 2 --seed 4 --json"
    assert main(words.split()) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["stuck"], result["scores_lost"], len(result["totals"])) == (0, 0, 2)
    assert "go_on" in result["choices"] and sum(result["choices"].values()) > 0


def test_a_seed_repeats_an_evening():
    first, second = (play_evening(2, "udp", True, 1, 5) for _ in range(2))
    assert first == second


def first_failure(players, seeds):
    outcomes = (play_evening(players, "udp", False, 3, seed) for seed in seeds)
    return next(outcome for outcome in outcomes if outcome.violation)


def test_it_finds_bots_that_never_take_their_seats(monkeypatch):
    monkeypatch.setattr(Bots, "_note", lambda self, move: None)
    monkeypatch.setattr("ligretto_core.seating._count_down_again", lambda match: None)
    outcome = first_failure(2, SEEDS_BOTS)
    assert outcome.stuck == 1 and "makes no move" in outcome.violation


def test_it_finds_a_board_that_goes_on_from_old_scores(monkeypatch):
    monkeypatch.setattr(election, "_AHEAD_MS", 0)
    monkeypatch.setattr(strangers, "_keeps_our_scores", lambda table, found: True)
    assert first_failure(4, SEEDS_SCORES).scores_lost == 1


def test_it_finds_a_waiting_screen_that_is_wrong(monkeypatch, capsys):
    monkeypatch.setattr("ligretto_core.between.finder.Finder.take_hello", lambda *_: None)
    assert main(["sim", "--people", "--players", "2", "--seed", "1"]) == 1
    complaint = capsys.readouterr().err
    assert "says untruly" in complaint and "--seed 1 --people" in complaint


def test_the_quicker_player_wins_every_kind_of_race(capsys):
    assert main(["races", "--people", "--count", "60", "--loss", "0.1", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["kinds"] == dict.fromkeys(KINDS, 1)
    assert result["uncontested_delay_ms"] == 0 and result["arrival_order_fair"] < 0.9


def test_and_on_a_ring_of_twelve_with_a_slow_board():
    assert measure(8, 1, track=partial(Handhelds, players=12, link="uart"))["fair"] == 1


@pytest.mark.parametrize(
    ("kind", "owner", "name", "fault"),
    [
        ("pile", Player, "pile_shown", lambda *_: None),
        ("stop", races.Races, "_unheard", lambda *_: 0),
        ("play_after_stop", Round, "could_stop", lambda *_: False),
    ],
)
def test_races_notice_what_makes_them_fair(monkeypatch, kind, owner, name, fault):
    monkeypatch.setattr(owner, name, fault)
    monkeypatch.setattr("ligretto_desktop.sim.people.races.KINDS", [kind])
    assert measure(40, 1, track=Handhelds)["fair"] < 0.97


SEEDS_BOTS = range(20)
SEEDS_SCORES = range(60)
