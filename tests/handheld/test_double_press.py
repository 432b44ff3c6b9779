"""A press that comes before its page could be read answers nothing."""

import pytest

from ligretto import scenes
from ligretto.loading import Loader
from ligretto_core import ticks
from ligretto_core.match import LOBBY, PAUSED
from ligretto_desktop.sim.people.glance import glance_at
from tests.handheld.harness import Room


def press_twice(handheld, line, apart_ms=120):
    while not glance_at(handheld.app).chosen.startswith(line):
        handheld.press("down")
    handheld.room.run(600)
    for _ in range(2):
        handheld.kit.keys.waiting.append("a")
        handheld.room.run(apart_ms)
    handheld.room.settle()


def test_on_end_the_round_it_leaves_the_question_open():
    room = Room()
    us = room.add(bots=1)
    room.start_round()
    us.press("menu")
    room.run(600)
    press_twice(us, "End the round")
    assert glance_at(us.app).heading.endswith("?")


def test_on_start_it_leaves_the_player_ready():
    room = Room()
    anna, ben = room.add(), room.add()
    for each in (anna, ben):
        each.press("a")
    room.run_until(lambda: len(anna.table.match.members) == 2)
    press_twice(anna, "Start")
    assert anna.table.is_ready and anna.table.match.phase == LOBBY


def test_a_value_steps_as_fast_as_it_is_pressed():
    us = Room().add()
    press_twice(us, "Table", apart_ms=60)
    assert us.choices.table == 2


@pytest.mark.parametrize("key", ["a", "b"])
def test_keys_that_were_pressed_while_the_pause_loaded_do_not_end_it(monkeypatch, key):
    room = Room()
    us = room.add(bots=1)
    room.start_round()
    load = Loader.load

    def load_slowly(loader, scene):
        if scene == scenes.HALT:
            room.now = ticks.later(room.now, 600)
            us.kit.keys.waiting.extend([key, key])
        return load(loader, scene)

    monkeypatch.setattr(Loader, "load", load_slowly)
    us.press("menu")
    room.run(300)
    assert us.table.match.phase == PAUSED
