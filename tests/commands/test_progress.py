import sys

import pytest

from ligretto_desktop.cli import main
from ligretto_desktop.commands._progress import Bar
from ligretto_desktop.sim import fairness


def bars_of(command, monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(command.split()) == 0
    return [each.partition("] ")[2] for each in capsys.readouterr().err.rstrip().split("\r")]


def test_a_terminal_is_shown_each_race(monkeypatch, capsys):
    bars = bars_of("races --count 5", monkeypatch, capsys)
    assert bars == [f"race {done} of 5" for done in range(6)]


@pytest.mark.parametrize("who", ["", "--people"])
def test_a_terminal_is_shown_each_match_and_each_round(monkeypatch, capsys, who):
    bars = bars_of(f"sim --players 2 --matches 2 --seed 1 {who}", monkeypatch, capsys)
    matches, _, rounds = zip(*(each.partition(", round ") for each in bars))
    assert list(dict.fromkeys(matches)) == [f"match {done} of 2" for done in range(3)]
    assert {"1", "2", "3", "4"} <= set(rounds)


def test_the_count_moves_within_a_hundredth_of_a_long_run(monkeypatch, capsys):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    bar = Bar("race", 1_000_000)
    for done in (0, 20, 20, 40):
        bar.show(done)
    assert [each.split()[-3] for each in capsys.readouterr().err.splitlines()] == ["0", "20", "40"]


def test_races_on_several_cores_are_counted_before_their_batch_ends(monkeypatch):
    monkeypatch.setattr(fairness, "_BATCH", 40)
    monkeypatch.setattr(fairness, "_LOOK_SECONDS", 0.01)
    monkeypatch.setattr(fairness.os, "cpu_count", lambda: 2)
    counts = []
    fairness.measure(80, 0, progress=counts.append)
    assert counts == sorted(counts) and counts[-1] == 80
    assert any(0 < count < 40 for count in counts)
