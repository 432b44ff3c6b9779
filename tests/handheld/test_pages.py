"""Every page, at every size, in every language."""

import ast
import importlib
import pkgutil
import re

import pytest

from ligretto import languages, modules, pages
from ligretto.menus.page import Page
from ligretto.play.layout import NOTICE_LETTERS
from ligretto.screen import font
from ligretto_core.levels import LEVELS
from ligretto_core.match import PAUSED, SCORED, WON
from ligretto_desktop import sources
from tests.handheld.harness import ALL_KEYS, SCREENS, Room


def english_texts():
    yield from LEVELS
    for path in sorted(sources.LIGRETTO.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            texts = []
            if isinstance(node, ast.Call) and re.search(r"\b(say|_stop)$", ast.unparse(node.func)):
                texts = node.args
            elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).endswith(".trouble"):
                texts = [node.value]
            yield from (
                each.value for each in texts if isinstance(each, ast.Constant) and each.value
            )


def all_pages():
    for module in pkgutil.iter_modules(pages.__path__):
        for name, value in vars(importlib.import_module(f"ligretto.pages.{module.name}")).items():
            is_page = isinstance(value, type) and issubclass(value, Page) and value is not Page
            if is_page and value.__module__.endswith(module.name):
                yield f"{module.name}.{name}"


def crowded_table(screen, language, seats):
    """A finished match with the longest names and numbers that there can be."""
    room = Room()
    handheld = room.add(screen, language=language, bots=seats - 1, bot_level="novice")
    handheld.choices.stack_size, handheld.choices.hints = 9, True
    room.start_round()
    match = handheld.table.match
    match.seats[1].name = "WWWWWWWW"
    for seat in match.seats:
        seat.total = -180
    match.seats[-1].total, match.round_number, match.paused_by = 130, 10, seats - 1
    handheld.choices.name, handheld.choices.best_ms = "WWWWWWWW", 123_400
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


@pytest.mark.parametrize("code", languages.codes())
def test_every_letter_has_a_glyph_and_every_text_fits_its_place(code):
    say, question_mark = languages.translator(code), font.FONT.get_glyph(ord("?"))
    for english in english_texts():
        text = say(english)
        assert all(each == "?" or font.FONT.get_glyph(ord(each)) != question_mark for each in text)
        if english.isupper():
            assert not set(text) & set("Q,;"), "these hang below the notice's line"
            assert len(text) <= NOTICE_LETTERS and text.isupper(), text
        assert len(languages.wrap(text, 20)) <= 4, text


@pytest.mark.parametrize("seats", [2, 12])
@pytest.mark.parametrize("language", languages.codes())
@pytest.mark.parametrize("screen", SCREENS)
def test_no_line_of_any_page_is_cut_short(screen, language, seats):
    _, handheld = crowded_table(screen, language, seats)
    menus = handheld.menus
    for name in all_pages():
        for wish in (False, True):
            handheld.table.ready(wish)
            handheld.table.match.ready = wish
            menus.open(name)
            page = menus.pages[-1]
            for at in range(len(page.lines())):
                page.at = at
                menus.sheet.lay_out(page, True)
                assert menus.sheet.cut_short == [], name
            menus.back()


@pytest.mark.parametrize("name", list(all_pages()))
def test_every_page_takes_every_key(name):
    room, handheld = crowded_table("128x64", "en", 3)
    handheld.kit.keys.names = ALL_KEYS + ("stack", "row4", "waste")
    pictures = set()
    for key in handheld.kit.keys.names:
        if handheld.menus and handheld.table.match.identity:
            handheld.menus.open(name)
            room.settle()
            pictures.add(handheld.kit.display.rgb())
        handheld.press(key)
    assert all(any(picture) for picture in pictures) and pictures


@pytest.mark.parametrize("screen", ["240x135", "128x64"])
def test_a_board_short_of_memory_paints_the_same_menus_without_labels(screen, monkeypatch):
    films = []
    for roomy in (True, False):
        room, film = Room(), []
        monkeypatch.setattr(modules, "heap_free", lambda free=200_000 if roomy else 60_000: free)
        handheld = room.add(screen, language="fi")
        for key in "left a a right a left a right right b down a".split():  # noqa: SIM905
            handheld.press(key)
            film.append(handheld.kit.display.rgb())
        assert (len(handheld.app.handheld.canvas.layers) > 1) == roomy
        films.append(film)
    assert films[0] == films[1]


def test_a_name_is_entered_with_three_keys_and_kept():
    room, memory = Room(), bytearray(b"\xff" * 4096)
    handheld = room.add(memory=memory)
    handheld.choose("Settings")
    handheld.choose("Name")
    handheld.press("right", "right", "a", "a", "b", *["right"] * 26, "a", *["right"] * 13, "a")
    assert "Name BÄ" in handheld.text()
    handheld.choose("Language")
    assert "Asetukset" in handheld.text()
    room.run(2000)  # saves keep so far apart
    again = Room().add(memory=memory)
    assert again.choices.name == "BÄ" and "Pelaa" in again.text()


def test_accents_are_drawn_on_the_plain_letters():
    def rows(letter):
        glyph = font.FONT.get_glyph(ord(letter))
        return ["".join(".#"[glyph.bitmap[x, y]] for x in range(6)) for y in range(12)]

    assert rows("ä")[4:] == rows("a")[4:]
    assert rows("ä")[2] == rows("Ö")[2] == ".#.#.."
    assert rows("Ö")[3:5] == ["......", rows("O")[2]]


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
    assert "%s%d{} stopped" in handheld.text()


def test_menus_that_run_out_of_memory_start_afresh_but_not_for_ever(monkeypatch):
    handheld = Room().add()

    def starve(name):
        raise MemoryError

    for _ in range(10):
        monkeypatch.setattr(handheld.menus, "open", starve)
        handheld.choose("Settings")
        assert "Press A to play" in handheld.text()
    monkeypatch.setattr(handheld.menus, "open", starve)
    with pytest.raises(MemoryError):
        handheld.choose("Settings")
