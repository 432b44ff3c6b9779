"""A kit with a touch screen, and no key at all."""

import pytest

from ligretto import scenes
from ligretto.kit import Kit, Panel
from ligretto.pages.questions import Question
from ligretto.parts.touch import Touch
from ligretto.screen import art
from ligretto.settings import TABLES
from ligretto_core import cards, ticks
from ligretto_core.match import PAUSED, PLAYING
from ligretto_core.rules import ROW, STACK, WASTE
from ligretto_desktop.kits.display import VirtualDisplay
from tests.handheld.harness import FakeKeys, Room


class Finger:
    def __init__(self, size=(320, 240), panel=True, keys=None, **settings):
        self.room, self.point = Room(), None
        touch = Touch(lambda: self.point)
        kit = Kit(
            VirtualDisplay(*size, True),
            keys or touch,
            (("udp", lambda _: self.room.hub.join()),),
            serial=b"finger",
            panel=Panel(0, 0, 0) if panel else None,
            touch=touch,
        )
        self.us = self.room.add(kit=kit, **settings)
        self.scale = size[0] // self.us.app.surface.width

    def put(self, x, y, ms=20):
        self.point = (x * self.scale, y * self.scale, 900)  # a driver also gives the pressure
        self.room.run(ms)

    def lift(self):
        self.point = None
        self.room.run(300)
        self.room.settle()

    def tap(self, x, y):
        self.put(x, y)
        self.lift()

    def line(self, text, x=30):
        for _ in range(5):
            for top, row in self.us.screen.sheet.rows:
                if row.text.startswith(text):
                    return self.tap(x, top + 3)
            self.swipe(-40)
        raise AssertionError(f"no line {text!r} in {self.us.text()}")

    def swipe(self, down):
        self.put(50, 70)
        self.put(50, 70 + down)
        self.lift()

    def last_prompt(self):
        self.tap(self.us.app.surface.width - 5, self.us.screen.sheet.foot + 2)

    def card(self, place, screen=None):
        layout = (screen or self.us.screen).layout
        self.tap(layout.card_x[place] + 5, layout.card_y + 5)

    def hand(self, screen=None):
        surface, layout = self.us.app.surface, (screen or self.us.screen).layout
        self.tap(layout.card_x[WASTE] + surface.widths[art.FACES] + 3, layout.card_y + 5)

    def deal(self, deck):
        self.line("Play")
        self.room.run(2000)
        self.line("Start")
        self.room.wait_for(PLAYING)
        self.us.table.hold_bots(True)
        self.room.lay_out(deck)


@pytest.mark.parametrize(("size", "panel"), [((320, 240), True), ((480, 320), False)])
def test_a_card_plays_as_the_finger_lands_and_the_hand_flips_at_each_tap(size, panel):
    finger = Finger(size, panel, bots=1)
    finger.deal("Y7 . . . . . . . . . G5 R1")
    round_, layout = finger.us.table.match.round, finger.us.screen.layout
    finger.put(layout.card_x[ROW + 1] + 5, layout.card_y + 5, 100)
    assert round_.piles(cards.parse("R1")) == 1
    finger.put(layout.card_x[ROW + 1] + 5, layout.card_y + 5, 300)
    finger.lift()
    assert not finger.us.shown.locked
    finger.hand()
    finger.hand()
    assert round_.depth(0, WASTE) == 6


def test_the_room_above_the_hand_flips_and_never_pauses():
    finger = Finger(bots=1)
    finger.deal("Y7")
    finger.tap(290, 150)
    finger.put(290, 100, 2000)
    match = finger.us.table.match
    assert (match.round.depth(0, WASTE), match.phase) == (6, PLAYING)


def test_a_kit_with_no_keys_is_prompted_only_for_what_has_no_line():
    finger = Finger()
    finger.line("Ladder")
    assert finger.us.screen.sheet.prompts == [("", "back")]


def test_a_tap_on_the_last_page_s_line_chooses_nothing_on_the_page_that_replaces_it():
    finger = Finger()
    finger.line("Settings")
    app, now, chosen = finger.us.app, finger.room.now, []
    top, _ = app.screen.sheet.rows[1]
    app.scene.open_page(lambda menu: Question(menu, ("?", "No", "Yes"), lambda: chosen.append(1)))
    app.screen.draw(ticks.later(now, -1000))  # so late that the heading ends the pass
    for finger.point in ((30, top + 3, 900), None):
        now = ticks.later(now, 100)
        app._read_keys(now)
    assert not chosen
    finger.lift()
    finger.line("Yes")
    assert chosen


def test_a_finger_that_trembles_taps_once():
    finger = Finger(bots=1)
    finger.deal("Y7")
    for _ in range(3):
        finger.put(315, 230)
        finger.point = None
        finger.room.run(20)
    finger.lift()
    assert finger.us.table.match.round.depth(0, WASTE) == 3


def test_a_finger_chooses_where_to_build():
    finger = Finger(bots=1)
    finger.us.choices.variant = True
    finger.deal("G6 . . . . . . . . . R7 B9 Y7")
    finger.card(STACK)
    finger.card(ROW + 2)
    assert finger.us.table.match.round.top(0, ROW + 2) == cards.parse("G6")


def test_holding_the_centre_pauses_and_lifting_there_chooses_nothing():
    finger = Finger(bots=1)
    finger.deal("Y7")
    finger.tap(100, 45)
    assert finger.us.table.match.phase == PLAYING
    finger.put(100, 45, 2000)
    finger.lift()
    assert finger.us.table.match.phase == PAUSED
    finger.line("Play on")
    finger.room.wait_for(PLAYING)


def test_lines_are_tapped_and_swiped_and_a_prompt_goes_back():
    finger = Finger()
    finger.line("Ladder")
    first = finger.us.screen.listing.in_view
    finger.swipe(-40)
    assert finger.us.screen.listing.in_view.start > first.start
    finger.swipe(40)
    assert finger.us.screen.listing.in_view == first
    finger.last_prompt()
    assert finger.us.shown.heading == "Ligretto"


def test_a_value_turns_the_way_of_the_arrow_that_is_tapped():
    finger = Finger(keys=FakeKeys())
    finger.line("Table", 310)
    assert finger.us.choices.table == 1
    for _ in range(2):
        finger.line("Table", 260)
    assert finger.us.choices.table == len(TABLES) - 1


def test_a_name_is_picked_from_the_grid():
    finger = Finger()
    finger.line("Settings")
    finger.line("Name")
    grid = finger.us.screen.picture
    spots = {grid.cell_at(x, y): (x, y) for x in range(0, 320, 5) for y in range(0, 240, 5)}
    for cell in (2, 15, 0):
        finger.tap(*spots[cell])
    assert finger.us.choices.name == "Bo"


def test_the_tutorial_is_done_by_taps_and_names_no_key():
    finger, notes = Finger(), set()
    finger.line("Learn")
    for _ in range(200):
        if finger.us.app.showing != scenes.TUTORIAL:
            break
        lesson, screen = finger.us.shown.lesson, finger.us.screen
        notes.add(lesson.note)
        assert not any(caption for caption, _ in screen.prompts)
        if lesson.prompts[0][0] == "flip":
            finger.hand(screen.table)
        elif "back" in dict(lesson.prompts):  # no, to the variant
            finger.tap(310, screen.table.layout.notice_y + 2)
        else:
            finger.card(max(lesson.place, STACK), screen.table)
    assert finger.us.app.showing == scenes.HOME
    assert {"Piles go up by one. Tap the 2.", "To pause or leave, hold the centre."} < notes
