"""Seeing why a bot loses: `--trace`, moves in words, and the start of a round."""

import json
import re

import pytest

from ligretto_core.bot import FLIP, STACK, WASTE, build, play
from ligretto_desktop.cli import main
from tests.classroom.thirty_bots import KEEN
from tests.handheld.harness import Room
from tests.runtimes import micropython


@pytest.fixture
def trace(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def run(source, *words):
        (tmp_path / "mine.py").write_text(source)
        assert main(["tournament", *(words or ("mine.py", "expert", "--trace"))]) == 0
        return capfd.readouterr().out

    return run


def turns(text):
    blocks = [block for block in text.split("\n\n") if block.startswith("Turn")]
    return [dict(re.findall(r"^  (\w+) +(.*)$", block, re.M)) for block in blocks]


def test_it_tells_the_tournaments_first_round(trace):
    words = ("mine.py", "expert", "expert", "expert", "--seed", "3")
    text = trace(KEEN, *words, "--trace")
    score = json.loads(trace(KEEN, *words, "--rounds", "1", "--json"))["mean_scores"]["mine"]
    scored, centre = re.search(r"mine scored (-?\d+): (\d+) in the centre", text).groups()
    assert int(scored) == score
    assert sum("is in the centre" in turn["Result"] for turn in turns(text)) == int(centre)
    assert any(turn["Result"].startswith("too late") for turn in turns(text))
    for turn in turns(text):
        card = turn["Fits"].split(" (")[0]
        assert turn["Chose"] == "flip" if card == "nothing" else turn["Chose"].endswith(card)
        assert card == "nothing" or card in turn["Cards"]


def test_it_shows_the_cards_that_a_bot_passes_up(trace):
    text = trace(KEEN.replace("return play", "play"))
    passed_up = [turn for turn in turns(text) if turn["Fits"] != "nothing"]
    assert {turn["Chose"] for turn in passed_up} == {"flip, though a card fits"}
    assert f"flipped though a card fitted in {len(passed_up)}." in text


def test_prints_and_mistakes_stand_in_their_turn(trace):
    source = "n = []\ndef choose(view):\n    n.append(1)\n    print(len(n), FLIP)\n    FILP\n"
    for number, turn in enumerate(turns(trace(source)), 1):
        assert turn["Printed"] == f"{number} flip" and "line 5: NameError" in turn["Mistake"]
    assert number > 10


def test_a_bot_that_ends_its_process_is_told_so(trace):
    assert "stopped its Python" in trace("import os\ndef choose(view):\n    os._exit(0)\n")


@pytest.mark.parametrize(
    ("words", "traced"),
    [
        ("--trace mine.py easy", "mine"),
        ("mine.py --trace easy", "mine"),
        ("easy . --trace ./mine.py", "mine"),
        ("easy mine.py --trace easy", "easy"),
        ("easy " * 20 + "mine.py --trace Mine", "mine"),
    ],
)
def test_the_option_may_stand_anywhere(trace, words, traced):
    assert trace(KEEN, *words.split()).startswith(f"One round as {traced} saw it, against ")


def test_json_stays_whole_beside_a_trace(trace):
    assert json.loads(trace(KEEN, "mine.py", "easy", "--trace", "--rounds", "2", "--json"))


def test_moves_print_in_words():
    assert f"{FLIP}, {play(STACK)}" == "flip, play the stack's card"
    assert str([build(WASTE, 2)]) == "[build the waste's card on the row's 2nd card]"


def test_on_a_board_too_they_are_words_and_still_numbers():
    script = """
from ligretto_core.bot import FLIP, play
print(max([(1, play(1)), (1, play(2))]), play(0) == play(0), {FLIP: 1}[FLIP], FLIP != play(0))
"""
    assert micropython.run(script).strip() == "(1, play the row's 2nd card) True 1 True"


TELLS = KEEN.replace("    for", "    if view.new_round: print('new', view.stacks()[0])\n    for")


def test_a_bot_can_tell_each_new_round_of_a_tournament(tmp_path, capfd):
    (tmp_path / "mine.py").write_text(TELLS)
    assert main(["tournament", str(tmp_path / "mine.py"), "easy", "--rounds", "5"]) == 0
    assert re.findall("new .*", capfd.readouterr().err) == ["new 10"] * 5


def test_and_of_the_game_where_its_helper_works_too(tmp_path, capsys, monkeypatch):
    monkeypatch.syspath_prepend("")  # so that the path is put back
    (tmp_path / "my_ideas.py").write_text(TELLS)
    (tmp_path / "mine.py").write_text("from my_ideas import choose\n")
    room = Room()
    handheld = room.add(seats=2, bots=1, autoplay=str(tmp_path / "mine.py"))
    match = lambda: handheld.table.match  # noqa: E731
    room.run_until(lambda: match().round_number == 2 and match().round.in_centre(0), 400_000)
    assert re.findall("new .*", capsys.readouterr().out) == ["new 10"] * 2
