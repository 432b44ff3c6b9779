"""Draws every screen, in every size and language, on contact sheets in build/sheets."""

import sys
from pathlib import Path

from PIL import Image, ImageDraw

from tests.handheld.harness import OTHER_SCREENS, SCREENS, Room

# isort: split
from ligretto import languages
from ligretto.pages.options import Band
from ligretto.scenes import SCORE
from ligretto_core.match import COUNTDOWN, JAMMED, PAUSED, SCORED, STOPPED, WON
from ligretto_desktop.sim.people.glance import glance_at
from ligretto_desktop.sim.people.thumbs import next_key

_COLUMNS = 8


def choose(handheld, english):
    handheld.choose(handheld.say(english))


def menus(room, screen, language):
    memory = bytearray(b"\xff" * 4096)
    us = room.add(screen, memory, skip_name=False, language=language)
    yield "first power-on", us
    us.press("down", *["right"] * 7, "a", "down", "left", "a")
    yield "a name", us
    us.press("menu")
    yield "title", us
    us.choices.rung = 3
    us.choices.note_time(10, 48_300)
    for page in ("Ladder", "Best times", None, "Settings", "Self-test", "Screen", None, "Keys"):
        choose(us, page) if page else us.press("b")
        if page:
            yield page, us
        elif us.shown.depth == 2 and us.shown.aside:
            us.press("b")
    us.press("b", "b")
    choose(us, "Link")
    room.run(3000)
    yield "link test", us
    us.press("b", "b")
    us.menus.open_page(Band)
    yield "band", us
    room.switch_off(us)


def a_match(room, screen, language):
    us = room.add(screen, language=language, name="Anna", bots=2)
    rival = room.add("160x128", name="François")
    for each in (us, rival):
        each.press("a")
        room.run(2500)
    yield "lobby", us
    choose(us, "Rules")
    us.press("right", "right")
    yield "rules", us
    us.press("b")
    choose(us, "Start")
    yield from _lapse(room, 11_000, "waiting in the lobby", us)
    choose(us, "Go on without them")
    yield "going on without them", us
    us.press("b")
    for _ in range(2):  # on, and off again
        rival.table.player.set_variant(not us.table.match.variant, room.now)
        yield from _lapse(room, 600, "new rules", us)
    choose(us, "Start")
    rival.press("a")
    room.wait_for(COUNTDOWN)
    us.table.hold_bots(True)  # the bots sit still for the photographs
    room.run(1000)
    yield "countdown", us
    room.run(2000)
    theirs = "G1 G2 G3 G4 G5 G6 G7 . . .  . . .  G10 G9 G8 R3 Y2 Y1"
    room.lay_out("R1 R2 Y1 Y2 R3 R6 R7 R8 R9 R10  B9 G7 Y8  B3 B2 B1", theirs, "", "")
    us.press(*"aaaa")
    rival.press(*"aaaaaaa")
    yield from _lapse(room, 100, "a rival's last cards", us)
    rival.press("b", "down", *"aaa")
    yield from _lapse(room, 100, "a finished pile", us)
    rival.press(*"baa")
    us.press("b", "down", "a", "a", "left", "left")
    yield from _lapse(room, 2000, "a round", us)
    us.press("a")
    yield "a misfit", us
    room.run(2000)
    us.press("up")
    rival.press("a")
    room.run(120)
    us.press("a")
    yield "too late", us
    us.press("menu")
    room.wait_for(PAUSED)
    room.run(600)
    yield "pause", us
    choose(us, "Leave the table")
    yield "leaving", us
    us.press("b", "b")
    room.run(3000)
    for round_, stopper in enumerate((us, rival, us)):
        ours = "Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 Y10"
        room.lay_out(*[ours if each is stopper else "" for each in (us, rival)], "", "")
        stopper.press("up", *"a" * 10)
        room.wait_for(STOPPED)
        if round_ < 2:
            yield ("our stop", "a rival's stop")[round_], us
        room.wait_for(SCORED if round_ < 2 else WON)
        room.run(600)
        if round_ == 1:
            yield "score", us
            us.press("a")
            yield from _lapse(room, 300, "waiting at the score", us)
            yield from _lapse(room, 11_000, "waiting for long", us)
            rival.press("a")
            room.run(6000)
            continue
        for each in (us, rival):
            each.press("a")
        room.run(6000 * (round_ < 2))
    yield "our win", us
    for seat in us.table.match.seats[1:2]:
        seat.total = 101
    us.scene.make_way_for(SCORE)
    room.run(700)
    us.press("a")
    yield "a rival's win", us
    for seat in us.table.match.seats:
        seat.total = 101
    us.scene.make_way_for(SCORE)
    room.run(1200)
    us.press("a")
    yield "a draw", us
    room.switch_off(us)
    room.switch_off(rival)


def twelve_seats(room, screen, language):
    us = room.add(screen, language=language, name="Søren", bots=10, bot_level="expert")
    us.choices.hints = True
    rival = room.add("160x128", name="WWWWWWWW")
    room.start_round()
    room.run_until(lambda: min(map(us.table.match.round.in_stack, range(12))) <= 3, 200_000)
    yield from _lapse(room, 0, "twelve seats, and hints", us)
    room.run_until(lambda: us.table.match.phase >= SCORED, 200_000)
    yield from _lapse(room, 600, "their score", us)
    us.press("down")
    yield "scrolled", us
    room.switch_off(rival)
    yield from _lapse(room, 8000, "a lost player", us)
    room.switch_off(us)


def a_jam(room, screen, language):
    us = room.add(screen, language=language, bots=1)
    room.start_round()
    hidden = ". " * 15 + "R1 Y1 . G1 B1"
    room.lay_out(hidden, hidden)
    us.table.hold_bots(True)
    us.press(*"b" * 9)
    room.wait_for(JAMMED)
    yield "a jam, with two", us
    room.switch_off(us)


def tutorial(room, screen, language):
    us = room.add(screen, language=language)
    choose(us, "Learn to play")
    told = []
    while us.menus is None:
        lesson = us.shown.lesson
        if lesson.note not in told:
            told.append(lesson.note)
            yield f"tutorial {len(told)}", us
        plays = us.scene.playing and not us.scene.table.match.variant
        us.press(next_key(glance_at(us.app), us.kit.keys.names) if plays else "a")
        room.run(800)
    room.switch_off(us)


def _lapse(room, ms, caption, handheld):
    room.run(ms)
    yield caption, handheld


def screens(screen, language, stories=None):
    """Yields a caption and the handheld, each time that it shows something new."""
    for story in (menus, a_match, twelve_seats, a_jam, tutorial)[:stories]:
        room = Room()
        for caption, handheld in story(room, screen, language):
            room.settle()
            yield caption, handheld


def contact_sheet(screen, language):
    shots = [(caption, handheld.picture()) for caption, handheld in screens(screen, language)]
    zoom = 1 if shots[0][1].width > 160 else 2
    width, height = (zoom * side for side in shots[0][1].size)
    rows = -(-len(shots) // _COLUMNS)
    sheet = Image.new("RGB", (_COLUMNS * (width + 8) + 8, rows * (height + 22) + 4), "#666")
    for at, (caption, picture) in enumerate(shots):
        x, y = 8 + at % _COLUMNS * (width + 8), at // _COLUMNS * (height + 22)
        ImageDraw.Draw(sheet).text((x, y + 5), caption)
        sheet.paste(picture.resize((width, height), Image.Resampling.NEAREST), (x, y + 18))
    return sheet


if __name__ == "__main__":
    folder = Path("build/sheets")
    folder.mkdir(parents=True, exist_ok=True)
    for screen in SCREENS | OTHER_SCREENS:
        for language in languages.codes():
            name = f"{screen}-{language}.png".replace(" ", "-")
            if all(word in name for word in sys.argv[1:]):
                contact_sheet(screen, language).save(folder / name)
                print(folder / name)
