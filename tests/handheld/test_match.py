"""Whole matches, played with keys and eyes."""

import json

import pytest

from ligretto_core.match import LOBBY, PLAYING, SCORED, WON
from tests.handheld.eyes import Eyes
from tests.handheld.harness import SCREENS, Room


def play_a_round(room, players):
    for _ in range(3000):
        for handheld, eyes in players:
            if handheld.table.match.phase >= SCORED:
                return room.run(600)
            if handheld.play and handheld.table.match.phase == PLAYING:
                handheld.press(eyes.next_key())
        room.run(100)
        room.settle()
    raise AssertionError("the round never ended")


def test_two_people_play_a_match_to_99_and_a_rematch(capsys):
    room = Room(seed=4)
    anna, ben = room.add(name="Anna", log=True), room.add("160x128", name="Ben", log=True)
    assert "Learn to play" in anna.text()
    room.start_round()
    players = [(anna, Eyes(anna.kit.display, 5)), (ben, Eyes(ben.kit.display, 5))]
    while True:
        play_a_round(room, players)
        room.settle()
        match = anna.table.match
        for handheld in (anna, ben):
            for seat, total in enumerate(match.totals()):
                cards = match.round
                sums = (
                    f"{cards.in_centre(seat)} {cards.in_stack(seat)} {cards.score(seat):+} {total}"
                )
                assert f"{match.seats[seat].name} {sums}" in handheld.text()
        if match.phase == WON:
            break
        anna.press("a")
        room.run(1000)
        assert "Waiting for Ben" in anna.text()
        ben.press("a")
        room.wait_for(PLAYING)

    assert max(match.totals()) >= 99
    assert ben.table.match.totals() == match.totals()
    winner, loser = (anna, ben) if match.winners() == [anna.table.player.seat] else (ben, anna)
    anna.press("a")
    ben.press("a")
    assert "You win!" in winner.text()
    assert f"{winner.choices.name} wins!" in loser.text()
    assert (winner.choices.wins, loser.choices.wins) == (1, 0)

    log = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [entry["event"] for entry in log] == [
        "open",
        "open",
        "score",
        "score",
    ] * match.round_number
    assert log[0] == log[1] and log[-1] == log[-2]
    assert log[-1] == {"event": "score", "round": match.round_number, "totals": match.totals()}
    assert len({entry["deal"] for entry in log if "deal" in entry}) == match.round_number

    anna.press("a")  # too soon: the winning moment isn't skipped
    assert not anna.table.is_ready
    room.run(1500)
    anna.press("a")
    ben.press("a")
    room.wait_for(PLAYING)
    assert anna.table.match.totals() == [0, 0] and anna.table.match.round_number == 1


@pytest.mark.parametrize("screen", SCREENS)
def test_one_board_alone_is_a_full_game(screen):
    room = Room()
    alone = room.add(screen)
    room.start_round()
    assert [seat.level for seat in alone.table.match.seats] == [0, 2, 2, 2]
    play_a_round(room, [(alone, Eyes(alone.kit.display, 3))])
    room.settle()
    assert "Round 1" in alone.text()
    assert alone.table.match.round.in_centre(0) > alone.table.match.round.in_centre(1)


def test_an_unattended_table_starts_when_enough_are_seated_and_goes_on_by_itself():
    room = Room()
    first = room.add(seats=4, bots=2, autoplay="expert", bot_level="expert")
    room.run(5000)
    assert first.table.match.phase == LOBBY
    second = room.add(seats=4, autoplay="expert")
    room.run_until(lambda: second.table.match.round_number == 2, 200_000)
    assert first.table.match.totals() == second.table.match.totals() != [0] * 4


def test_options_set_on_one_handheld_show_on_the_other():
    room = Room()
    child, parent = room.add("240x240", name="Aino"), room.add("240x240")
    child.press("a")
    parent.press("a")
    room.run_until(lambda: len(parent.table.match.seats) == len(child.table.match.seats) == 2)
    child.choose("Rules")
    child.choose("My stack")
    child.press(*["left"] * 5)
    child.choose("My hints")
    child.choose("Variant")
    child.press("b")
    room.run(1000)
    parent.choose("Rules")
    assert "Variant on" in parent.text()
    parent.press("b")
    assert "Aino / stack 6, hints" in parent.text()
    child.choose("Start")
    parent.choose("Start")
    room.wait_for(PLAYING)
    cards = parent.table.match.round
    assert cards.variant
    assert (cards.in_stack(child.table.player.seat), cards.in_stack(parent.table.player.seat)) == (
        6,
        10,
    )
