"""Every page, at every size, in every language."""

import ast
import importlib
import pkgutil
import re
from random import Random

import pytest

from ligretto import keys, languages, pages
from ligretto.pages.menu import Page
from ligretto.pages.questions import Question
from ligretto.screen import art
from ligretto.screen.menus import home, medal, scores
from ligretto.screen.menus.screen import MenuScreen
from ligretto.screen.menus.sheet import Sheet
from ligretto.screen.surface import Surface
from ligretto.settings import TABLES
from ligretto_core import ticks
from ligretto_core.match import PAUSED, PLAYING, SCORED, WON
from ligretto_core.opponents import LEVELS
from ligretto_desktop import sources
from tests.handheld import gallery
from tests.handheld.harness import ALL_KEYS, OTHER_SCREENS, SCREENS, Room


def english_texts():
    yield from LEVELS + TABLES
    for path in sorted(sources.LIGRETTO.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            texts = []
            if isinstance(node, ast.Call) and re.search(r"(say|_stop)$", ast.unparse(node.func)):
                texts = node.args
            elif isinstance(node, ast.keyword) and node.arg == "about":
                texts = ast.walk(node.value)
            elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).endswith(".trouble"):
                texts = [node.value]
            constants = [each.value for each in texts if isinstance(each, ast.Constant)]
            yield from (each for each in constants if each and isinstance(each, str))


QUESTIONS = (
    ("Leave for good?", "No, stay", "Yes, leave"),
    ("Without them?", "No, wait", "Yes, go on"),
    ("Without them?", "No, wait", "Yes, seat bots"),
    ("End the round?", "No, go back", "Yes, score it"),
    ("Your own match?", "No, wait", "Yes, start"),
)


def asking(words):
    return lambda menu: Question(menu, tuple(map(menu.handheld.say, words)), lambda: None)


def all_pages():
    yield from map(asking, QUESTIONS)
    for module in pkgutil.iter_modules(pages.__path__):
        for value in vars(importlib.import_module(f"ligretto.pages.{module.name}")).values():
            is_page = isinstance(value, type) and issubclass(value, Page)
            if is_page and value not in (Page, Question) and value.__module__.endswith(module.name):
                yield value


class AnyPagesScreen(MenuScreen):
    looks = home.HomeScreen.looks | scores.ScoresScreen.looks | medal.MedalScreen.looks


def show(handheld, page):
    """On top of whatever is open, though no scene may ever have the two together."""
    app, now = handheld.app, handheld.room.now
    app.screen = AnyPagesScreen(app.handheld, app.surface, app.scene, now)
    app.scene.open_page(page)
    handheld.room.settle()


def crowded_table(screen, language, seats):
    """A finished match with the longest names and numbers that there can be."""
    room = Room()
    handheld = room.add(screen, language=language, bots=seats - 1, bot_level="novice", table=5)
    handheld.choices.stack_size, handheld.choices.hints = 9, True
    room.start_round()
    match = handheld.table.match
    match.seats[1].name = "WWWWWWWW"
    for seat in match.seats:
        seat.total = -180
    match.seats[-1].total, match.round_number, match.paused_by = 130, 10, seats - 1
    handheld.choices.name = "WWWWWWWW"
    handheld.choices.note_time(10, 123_400)
    handheld.press("menu")
    room.wait_for(PAUSED)
    room.run(600)
    return room, handheld


@pytest.mark.parametrize("code", [code for code in languages.codes() if code != "en"])
def test_a_language_has_every_text_and_no_other(code):
    lines = (sources.LIGRETTO / f"languages/{code}.txt").read_text("utf-8").splitlines()
    texts = dict(line.split(" | ") for line in lines if line and line[0] != "#")
    say = languages.translator(code)
    assert {english: say(english) for english in texts} == texts
    assert say("No such text") == "No such text"
    assert set(texts) == set(english_texts())
    for english, text in texts.items():
        assert re.findall("%.", text) == re.findall("%.", english)


@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
@pytest.mark.parametrize("last_break", [True, False])
def test_a_language_is_read_as_editors_save_it(line_break, last_break, tmp_path, monkeypatch):
    lines = ["# Svenska", "", "back | tillbaka", "background | bakgrund ", "", "on | på"]
    lines.insert(3, "long | " + "ä" * 300)
    text = line_break.join(lines) + (line_break if last_break else "")
    (tmp_path / "sv.txt").write_bytes(text.encode())
    monkeypatch.setattr(languages, "_FOLDER", str(tmp_path))
    monkeypatch.setattr(languages, "_translators", {})
    said = map(languages.translator("sv"), ["back", "long", "background", "on", "off", ""])
    assert list(said) == ["tillbaka", "ä" * 300, "bakgrund", "på", "off", ""]


@pytest.fixture
def slips(monkeypatch):
    """Each text that was cut short, lacked a letter, touched an edge, or had the wrong font."""
    found, write, has = set(), Surface.write, Surface.has

    def watched(surface, text, x, y, font=art.TEXT, right=0):
        end = write(surface, text, x, y, font, right)
        has_a_name = re.match("[\x0e-\x19][^ :]*$|[\x0e-\x19]WWW", text)  # may be clipped
        if end - x < surface.measure(text, font) and not has_a_name:
            found.add(("cut", text))
        if not has(surface, text, font):
            found.add(("lacks a letter", text))
        if text and not (
            0 < x <= end < surface.width and 0 <= y <= surface.height - surface.heights[font]
        ):
            found.add(("at an edge", text))
        return end

    def asked(surface, text, font):
        if not has(surface, text, font):
            found.add(("falls back", text))
        return has(surface, text, font)

    monkeypatch.setattr(Surface, "write", watched)
    monkeypatch.setattr(Surface, "has", asked)
    return found


@pytest.mark.parametrize("language", languages.codes())
@pytest.mark.parametrize("screen", SCREENS)
def test_every_text_of_every_screen_is_drawn_whole(screen, language, slips):
    assert len(list(gallery.screens(screen, language))) > 40
    _, handheld = crowded_table(screen, language, 2)
    for page in list(all_pages()):
        show(handheld, page)
        for row in range(len(handheld.screen.listing.rows)):
            handheld.screen.listing.at = row
            handheld.screen.press(keys.TOUCH, handheld.room.now)
            handheld.room.settle()
        handheld.menus.close_page()
    assert sorted(slips) == []


@pytest.mark.parametrize("screen", OTHER_SCREENS)
def test_owners_screens_show_every_page_too(screen):
    pictures = [handheld.kit.display.rgb() for _, handheld in gallery.screens(screen, "en", 1)]
    assert len(set(pictures)) == len(pictures) > 10


@pytest.mark.parametrize("page", list(all_pages()))
def test_every_page_takes_every_key(page):
    _, handheld = crowded_table("128x64", "en", 3)
    handheld.kit.keys.names = ALL_KEYS + ("stack", "row4", "waste")
    pictures = set()
    for key in handheld.kit.keys.names:
        if handheld.menus and handheld.table.match.identity:
            show(handheld, page)
            pictures.add(handheld.kit.display.rgb())
        handheld.press(key)
    assert all(any(picture) for picture in pictures) and pictures


@pytest.mark.parametrize("screen", SCREENS)
def test_a_page_is_the_same_however_it_was_reached(screen):
    straight, roundabout = Room().add(screen), Room().add(screen)
    roundabout.choose("Ladder")
    roundabout.press("up", "up", "a", "b", "b")
    roundabout.choose("Settings")
    roundabout.press("down", "b", "down")
    assert roundabout.kit.display.rgb() == straight.kit.display.rgb()


@pytest.mark.parametrize("screen", SCREENS)
def test_pages_that_are_painted_over_each_other_look_as_if_they_were_painted_afresh(screen):
    room, handheld = crowded_table(screen, "fi", 5)
    app, rng, every_page = handheld.app, Random(1), list(all_pages())
    show(handheld, every_page[0])
    for _ in range(40):
        for _ in range(rng.randint(1, 3)):  # all but the last are left half painted
            if rng.random() < 0.5:
                app.scene.close_page()
                app.scene.open_page(rng.choice(every_page))
            else:
                app.screen.listing.move(rng.choice((-1, 1)))
                app.screen.press(keys.TOUCH, room.now)
            app.screen.draw(ticks.later(room.now, -1000))  # so late that one stroke ends the pass
        room.settle()
        painted_over = handheld.kit.display.rgb()
        app.surface.fill(0, 0, app.surface.width, app.surface.height, art.RED)
        app.screen.sheet = Sheet(app.surface)
        app.screen.press(keys.TOUCH, room.now)
        room.settle()
        assert handheld.kit.display.rgb() == painted_over


def test_a_name_is_asked_for_once_entered_with_three_keys_and_kept():
    room, memory = Room(), bytearray(b"\xff" * 4096)
    handheld = room.add(memory=memory, skip_name=False)
    assert "Your name?" in handheld.text()
    handheld.press("right", "right", "a", "a", "b", *["right"] * 26, "a", *["right"] * 20, "a")
    handheld.choose("Settings")
    assert "Name Bä" in handheld.text()
    handheld.choose("Language")
    assert "Asetukset" in handheld.text()
    room.run(2000)  # saves keep so far apart
    again = Room().add(memory=memory, skip_name=False)
    assert again.choices.name == "Bä" and "Pelaa" in again.text()


def test_the_question_for_a_name_can_be_skipped_for_good():
    room, memory = Room(), bytearray(b"\xff" * 4096)
    room.add(memory=memory, skip_name=False).press("a")
    room.run(2000)
    assert "Learn to play" in Room().add(memory=memory, skip_name=False).text()


def test_a_typed_letter_that_cannot_be_drawn_is_refused():
    handheld = Room().add(memory=bytearray(b"\xff" * 4096), skip_name=False)
    for letter in "SЖø":
        handheld.screen.press(keys.TYPED + letter, handheld.room.now)
    handheld.room.settle()
    assert "No screen has that letter" in handheld.text()
    handheld.press("a")
    assert handheld.choices.name == "Sø"


def test_left_and_right_change_a_value_and_a_held_key_repeats():
    room = Room()
    handheld = room.add("240x240")
    handheld.press("down", "down", "down", "left")
    assert handheld.choices.table == len(TABLES) - 1
    handheld.kit.keys.holding = "right"
    handheld.press("right")
    room.run(350)
    assert handheld.choices.table == 0
    room.run(250)
    handheld.kit.keys.holding = ""
    room.run(1000)
    assert handheld.choices.table == 2


@pytest.mark.parametrize("screen", SCREENS)
def test_a_menu_that_nobody_touches_is_still(screen):
    room = Room()
    handheld = room.add(screen)
    for _ in ("title", "lobby"):
        before = handheld.kit.display.pixels_sent
        room.run(5000)
        assert handheld.kit.display.pixels_sent == before
        handheld.press("a")
        room.run(3000)


@pytest.mark.parametrize("power_cut", [False, True])
def test_a_won_match_climbs_the_ladder_and_that_is_kept(power_cut):
    room = Room()
    us = room.add("240x240", bytearray(b"\xff" * 4096))
    us.choose("Ladder")
    us.choose("Dot")
    room.run(2500)
    assert us.text().startswith("Ladder 3 seated")
    for scored in range(3):
        if power_cut and scored == 2:
            room.switch_off(us)
            us = room.add("240x240", us.kit.memory, us.kit.serial)
            room.run(3000)
        us.table.hold_bots(True)
        us.press("a")
        room.wait_for(PLAYING)
        room.lay_out("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10")
        us.press("up", *"a" * 10)
        room.run_until(lambda table=us.table: table.match.phase >= SCORED)
        room.run(600)
    us.press("a")
    assert "You beat Dot!" in us.text() and "next bot" in us.text()
    assert (us.choices.level, us.choices.bots, us.choices.limit) == (1, 3, 3)
    room.run(1500)
    us.press("b")
    room.run(2500)
    again = Room().add("240x240", us.kit.memory)
    assert (again.choices.rung, again.choices.bots) == (1, 0) and again.choices.best_with(10)


def test_a_tap_that_is_heard_of_late_does_not_repeat_before_its_release_arrives():
    room = Room()
    handheld = room.add("240x240")
    handheld.kit.keys.holding = "down"
    handheld.screen.press("down", ticks.later(room.now, -1000))
    room.run(300)
    assert handheld.screen.listing.at == 1


def test_a_tie_by_giving_up_does_not_climb_the_ladder():
    room = Room()
    us = room.add("240x240")
    us.choose("Ladder")
    us.choose("Dot")
    room.run(2500)
    us.table.hold_bots(True)
    while us.table.match.phase != WON:
        us.press("a")
        room.wait_for(PLAYING)
        us.press("menu")
        room.run(600)
        us.choose("End the round")
        us.choose("Yes")
        room.run_until(lambda: us.table.match.phase >= SCORED)
        room.run(600)
    assert us.choices.rung == 0 and 0 in us.table.match.winners()


def test_the_scroll_bar_keeps_up_on_a_one_bit_screen():
    handheld = Room().add()
    handheld.choose("Ladder")
    handheld.choose("Best times")
    handheld.press("down")
    shown = handheld.kit.display.rgb()
    handheld.kit.display.refresh()
    assert handheld.screen.listing.in_view.start and handheld.kit.display.rgb() == shown


def test_our_own_score_is_in_view_however_low_we_are():
    room = Room()
    us = room.add(bots=7, bot_level="expert", name="Anna")
    room.start_round()
    room.run_until(lambda: us.table.match.phase >= SCORED, 300_000)
    assert us.table.match.totals()[0] == min(us.table.match.totals())
    listing = us.screen.listing
    standings = [listing.lines[at] for at in listing.in_view][1:]
    assert [(line.text[0], line.ours) for line in standings] == [("1", 0), ("2", 0), ("8", 1)]


def test_the_screen_dims_when_idle_and_wakes_on_a_key():
    room = Room()
    handheld = room.add()
    room.run(61_000)
    assert handheld.kit.display.brightness < 0.5
    handheld.press("right")
    assert handheld.kit.display.brightness == 1


def test_a_user_s_name_is_never_taken_for_a_format():
    room = Room()
    handheld = room.add("240x240", name="%s%d{}", bots=1)
    room.start_round()
    room.lay_out("R1 R2 R3 R4 R5 R6 R7 R8 R9 R10", "Y5")
    handheld.press(*"a" * 10)
    room.run_until(lambda: handheld.table.match.phase in (SCORED, WON))
    assert "%s%d{}: Ligretto!" in handheld.text()


def test_the_pages_can_be_used_by_their_descriptions_and_actions_alone():
    room = Room()
    us = room.add(memory=bytearray(b"\xff" * 4096), skip_name=False)

    def line(text):
        room.run(10)
        return next(line for line in us.shown.lines if line.text == text)

    assert (us.shown.picture, us.shown.prompts) == (("name", ""), (("confirm", "skip"),))
    us.scene.enter("Ainox")
    us.scene.back()
    us.scene.confirm()
    us.scene.change(line("Table"), -1)
    assert (us.choices.name, line("Table").value) == ("Aino", "Yak")
    assert us.scene.explain(line("Play")) == "With friends or bots"
    us.scene.choose(line("Play"))
    room.run_until(lambda: us.shown.aside == "1 seated")
    us.scene.choose(line("Start"))
    room.wait_for(PLAYING)


def test_the_cursor_stays_on_its_line_while_others_come_and_go():
    room = Room()
    us = room.add()
    us.press("a")
    room.run(2000)
    us.press("down")
    room.add().press("a")
    room.run(2000)
    assert us.shown.aside == "2 seated" and us.screen.listing.chosen().text == "Bots"


def test_two_keys_in_one_pass_each_meet_their_own_page():
    room = Room()
    us = room.add(bots=1)
    room.start_round()
    us.press("menu")
    room.run(600)
    us.choose("Leave the table")
    room.run(300)
    us.kit.keys.waiting.extend(["down", "a", "down", "down"])
    room.run(100)
    assert us.screen.listing.chosen().text == "Ladder"
