import sys

import pytest

from ligretto.files.settings_file import load
from ligretto.settings import Settings, SetupError

TEXT = 'LIGRETTO_NAME = "Väinö"\nLIGRETTO_SEATS = 3\nLIGRETTO_TABLE = "Owl"\nLIGRETTO_LOG = true\n'
MEANING = {"name": "Väinö", "seats": 3, "table": 1, "log": True}
SAVED_AS = {
    "plain": TEXT.encode(),
    "byte order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + TEXT).encode("utf-16-be"),
    "UTF-32": TEXT.encode("utf-32"),
    "Windows-1252": TEXT.replace('"V', "“V").replace('ö"', "ö”").encode("cp1252"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": ("# mine\n" + TEXT).replace("\n", "\r").encode(),
    "no last newline": TEXT.strip().encode(),
    "padded with zeros": TEXT.encode() + bytes(30),
    "Windows-1252 and Ctrl-Z": TEXT.encode("cp1252") + b"\x1a",
    "UTF-16 padded": TEXT.strip().encode("utf-16") + bytes(300),
    "UTF-32 padded": TEXT.encode("utf-32") + bytes(32),
    "curly quotes": TEXT.replace('"', "”").encode(),
    "single quotes": TEXT.replace('"', "'").encode(),
    "no quotes": TEXT.replace('"', "").encode(),
    "all quoted": TEXT.replace("3", '" 3 "').replace("true", '"Yes"').encode(),
    "case": TEXT.lower().replace("väinö", "Väinö").encode(),
    "spaces": TEXT.replace(" ", "\t\xa0 ").replace("LIG", "  LIG").encode(),
    "comments": TEXT.replace("\n", ' # a "note"\n# LIGRETTO_BOTS = 1\n').encode(),
    "split letters": TEXT.replace("ä", "a\u0308").encode(),
    "escapes": TEXT.replace("ä", "\\u00e4").encode(),
    "among others": ('LIGHT = [1,\n2]\nNAME = "x\n[ligretto]\n' + TEXT).encode(),
    "twice alike": (TEXT * 2).encode(),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


@pytest.mark.parametrize("way", SAVED_AS)
def test_however_it_was_saved_it_means_the_same(path, way):
    path.write_bytes(SAVED_AS[way])
    assert vars(load(path)) == MEANING


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["ÄÖ", "Ää", "Björn", "é", "Søren", "François"])
def test_the_shortest_file_keeps_its_letters(path, name, encoding):
    path.write_bytes(f"LIGRETTO_NAME={name}".encode(encoding))
    assert load(path).name == name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Žofie", "€"])
def test_a_name_that_cannot_be_drawn_is_refused_with_its_letter(path, name, encoding):
    path.write_bytes(f"LIGRETTO_NAME={name}".encode(encoding))
    with pytest.raises(SetupError, match=f'has "{name[0]}", which no screen can draw'):
        load(path)


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_board_reads_utf8_and_otherwise_says_how_to_save(path, way, monkeypatch):
    path.write_bytes(SAVED_AS[way])
    monkeypatch.setattr(sys.implementation, "name", "circuitpython")
    if way.startswith(("UTF-", "Windows")):
        with pytest.raises(SetupError, match=r"settings\.toml is not UTF-8 .* Save As"):
            load(path)
    else:
        assert vars(load(path)) == MEANING


def test_notepads_hidden_ending_is_found_beside_the_boards_empty_file(path):
    path.touch()
    path.with_name("settings.toml.txt").write_bytes(TEXT.encode())
    assert vars(load(path)) == MEANING


def test_no_file_gives_the_defaults(path):
    settings = load(path)
    assert (settings.seats, settings.log, settings.serial, settings.bots) == (0, False, (), None)


@pytest.mark.parametrize(
    ("line", "name", "value"),
    [
        ('BAND = "868 MHz"', "band", 868),
        ("BAND = 915.0", "band", 915),
        ('LINK = "ESP-NOW"', "link", "espnow"),
        ('BOARD = "Pico-LCD13"', "board", "pico_lcd13"),
        ('AUTOPLAY = "HARD"', "autoplay", "hard"),
        ('AUTOPLAY = "off"', "autoplay", None),
        (r'AUTOPLAY = "C:\bots\MyBot.py"', "autoplay", r"C:\bots\MyBot.py"),
        ('SERIAL = "COM3, COM4"', "serial", ("COM3", "COM4")),
        ('SOUND = "0"', "sound", False),
        ("BOTS = 0", "bots", 0),
        ('LANGUAGE = "EN"', "language", "en"),
        ('NAME = "#1 \\"Al\\""', "name", '#1 "Al"'),
        ("NAME = 'O'Neil'", "name", "O'Neil"),
    ],
)
def test_values(path, line, name, value):
    path.write_text("LIGRETTO_" + line)
    assert getattr(load(path), name) == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nLIGRETTO_SEETS = 2", "line 2: LIGRETTO_SEETS .* mean LIGRETTO_SEATS"),
        ("LIGRETTO_LANG = fi", "mean LIGRETTO_LANGUAGE"),
        ("ligretto name: Anna", "KEY = "),
        ("LIGRETO_BOTS = 2", "mean LIGRETTO_BOTS"),
        ("LIGRETTO_AUTOPLAY = hrad", '"hrad". Did you mean "hard"'),
        ("LIGRETTO_TABLE = owel", 'mean "Owl"'),
        ("LIGRETTO_LOG = ture", 'mean "true"'),
        ("LIGRETTO_LANGUAGE = eng", 'mean "en"'),
        ("LIGRETTO_SEATS = 13", "from 2 to 12"),
        ("LIGRETTO_BOTS = ²", "from 0 to 11"),
        ("LIGRETTO_BAND = 868.3", "from 290 to 1020"),
        ("LIGRETTO_NAME = Maximilian", "at most 8"),
        ('LIGRETTO_NAME = "Anna', "closing quote"),
        ("LIGRETTO_BOTS: 2", "KEY = "),
        ("LIGRETTO_BOTS = 1\nLIGRETTO_BOTS = 2", "line 2: LIGRETTO_BOTS is set twice"),
        ("{\\rtf1 LIGRETTO_BOTS = 1}", "plain text"),
        ("#" * 20000, "16 KB"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_is_named(path, text, message):
    path.write_bytes(text.encode())
    with pytest.raises(SetupError, match=message):
        load(path)


def test_the_environment_goes_over_the_file_and_may_hold_other_things(path):
    path.write_bytes(TEXT.encode())
    environ = {"LIGRETTO_SEATS": "4", "LIGRETTO_LOG": "", "LIGRETTO_FIRMWARE": "a.uf2", "A": "b"}
    assert vars(load(path, environ)) == MEANING | {"seats": 4}
    with pytest.raises(SetupError, match="mean LIGRETTO_BOTS"):
        load(path, {"LIGRETTO_BOT": "1"})


def test_code_cannot_set_what_does_not_exist():
    with pytest.raises(TypeError, match="seets"):
        Settings(seets=2)
