"""Power cuts and lost devices, as the players see them."""

import json

import pytest

from ligretto.files import saves
from ligretto.files.flash import Storage
from ligretto_core.match import PLAYING, SCORED
from tests.handheld.harness import Room

ONE_SUIT = "R1 R2 R3 R4 R5 R6 R7 R8 R9 R10"


def blank_memory():
    return bytearray(b"\xff" * 4096)


def table_after_a_round(room):
    pair = [room.add(memory=blank_memory()) for _ in range(2)]
    pair[0].choices.name, pair[1].choices.name = "Anna", "Ben"
    room.start_round()
    room.lay_out(ONE_SUIT, "Y5")
    pair.sort(key=lambda each: each.table.player.seat)
    pair[0].press(*"a" * 10)
    room.wait_for(SCORED)
    return pair


def restart(room, handheld, **settings):
    return room.add(serial=handheld.kit.serial, memory=handheld.kit.memory, **settings)


def test_a_device_that_returns_is_back_in_the_round_with_no_key_pressed(capsys):
    room = Room()
    anna, ben = room.add(name="Anna", log=True), room.add(name="Ben")
    room.start_round()
    room.switch_off(ben)
    room.run(5000)
    assert "Waiting for Fox / Ben" in anna.text() and anna.text().endswith("stop waiting")
    ben = restart(room, ben, log=True)
    room.run(2000)
    assert ben.play and anna.play
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == second
    ben.press("b")
    assert anna.table.match.round.data == ben.table.player.view.data


def test_totals_and_names_survive_a_cut_of_every_board():
    room = Room()
    pair = table_after_a_round(room)
    for handheld in pair:
        room.switch_off(handheld)
    pair = [restart(room, handheld) for handheld in pair]
    room.run(2000)
    assert pair[0].table.match.totals() == [10, -20]
    assert {handheld.choices.name for handheld in pair} == {"Anna", "Ben"}
    for handheld in pair:
        handheld.press("a")
    room.wait_for(PLAYING)
    assert pair[1].table.match.round_number == 2


def test_a_choice_made_in_the_pause_is_saved_there_and_nothing_while_cards_are_played():
    room = Room()
    alone = room.add(memory=blank_memory())
    room.start_round()
    before = bytes(alone.kit.memory)
    alone.press("b")
    room.run(3000)
    assert alone.kit.memory == before
    alone.press("menu")
    room.run(700)
    alone.choose("Sound")
    room.run(10)
    room.switch_off(alone)
    assert not restart(room, alone).choices.sound


def test_the_one_who_is_left_can_go_on_with_a_bot_and_keep_the_score():
    room = Room()
    anna, ben = table_after_a_round(room)
    room.switch_off(ben)
    room.run(6000)
    anna.choose("Go on with bots")
    anna.choose("Yes")
    room.run(700)
    anna.press("a")
    room.run(20_000)
    assert anna.table.match.totals() == [10, -20]
    assert anna.table.match.round.in_centre(1) + anna.table.match.judged[0] > 0
    assert anna.table.match.seats[1].level > 0 and anna.table.match.round_number == 2


def test_someone_who_has_left_is_not_called_back_even_after_a_restart():
    room = Room()
    _, ben = table_after_a_round(room)
    room.run(600)
    ben.press("b")
    ben.choose("Yes, leave")
    room.switch_off(ben)
    ben = restart(room, ben)
    room.run(5000)
    assert "Learn to play" in ben.text()


def test_a_latecomer_is_told_to_wait():
    room = Room()
    table_after_a_round(room)
    late = room.add("240x240")
    late.press("a")
    room.run(2000)
    assert "A match is on" in late.text()


def test_wins_and_the_best_time_are_kept():
    room = Room()
    anna, _ = table_after_a_round(room)
    best_ms = anna.choices.best_with(10)
    assert 600 < best_ms < 2000
    room.switch_off(anna)
    assert restart(room, anna).choices.best_with(10) == best_ms


def test_autoplay_logs_each_score(capsys):
    room = Room()
    alone = room.add(seats=2, bots=1, bot_level="expert", autoplay="expert", log=True)
    room.run_until(lambda: alone.table.match.round_number == 2, 300_000)
    assert capsys.readouterr().out.count('"event": "score", "round": 1') == 1


def test_a_save_of_format_1_opens():
    memory = blank_memory()
    line = b'{"format": 1, "name": "\\u00c4ij\\u00e4", "language": "fi", "table": 3, "wins": 7'
    line += b', "best_ms": 41500}'
    Storage(memory).save(line + b"\nmatch")
    assert saves.read(memory)[1] == b"match"
    choices = Room().add(memory=memory).choices
    assert (choices.name, choices.language, choices.table, choices.wins) == ("Äijä", "fi", 3, 7)
    assert (choices.best_with(10), choices.best_with(9)) == (41_500, 0)


@pytest.mark.parametrize(
    "payload",
    [
        b"",
        b"\xff\xfe",
        b"[]",
        b'{"format": 2, "table": 1}',
        b'{"format": 1, "table": 99}\nnonsense',
    ],
)
def test_a_save_that_makes_no_sense_leaves_the_defaults(payload):
    memory = blank_memory()
    Storage(memory).save(payload)
    assert "Table Fox" in Room().add("240x240", memory).text()


def test_a_setting_that_is_taken_away_leaves_the_players_own_choice():
    room = Room()
    anna = room.add(memory=blank_memory())
    anna.choose("Table")
    room.run(2000)
    room.switch_off(anna)
    anna = restart(room, anna, table=5, bots=3)
    anna.app.handheld.choose("lights", False)
    room.run(2000)
    room.switch_off(anna)
    choices = restart(room, anna).choices
    assert (choices.table, choices.bots) == (1, 0)


def test_the_case_wears_its_players_seat_and_name_in_the_lobby_and_on_returning_to_a_round():
    room, worn = Room(), []
    anna, ben = room.add(name="Anna"), room.add(name="Ben")
    ben.kit.case = lambda *dress: worn.append(dress)
    anna.press("a")
    ben.press("a")
    room.run_until(lambda: len(ben.table.match.members) == 2)
    seat = ben.table.player.seat
    assert worn[-1] == (seat, "Ben")
    anna.press("a")
    ben.press("a")
    room.wait_for(PLAYING)
    room.switch_off(ben)
    room.run(5000)
    worn.clear()
    ben = restart(room, ben, name="Ben")
    ben.kit.case = lambda *dress: worn.append(dress)
    room.run(2000)
    assert ben.play and worn[-1] == (seat, "Ben")
