"""A pupil's program can read the data that she handed in with it, and nobody else's."""

from pathlib import Path

import pytest

from ligretto_desktop.cli import main
from tests.classroom.downloads import put, zipped
from tests.classroom.outcomes import file_of
from tests.classroom.thirty_bots import KEEN

READER = "assert open('notes.txt').read() == 'mine'\n" + KEEN
HER_FILES = {
    "Teams": "Aino Ek/Bots/Version 2/{stem}.{ending}",
    "Moodle": "Aino Ek_31_assignsubmission_file/{stem}.{ending}",
    "Canvas": "ekaino_31_9003_{stem}.{ending}",
    "Google Classroom": "{stem} - Aino Ek.{ending}",
    "a folder each": "Aino Ek/{stem}.{ending}",
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("layout", HER_FILES.values(), ids=HER_FILES)
def test_she_gets_her_file_and_he_gets_neither_hers_nor_the_teachers(layout, tournament):
    his = layout.replace("Aino", "Ben").replace("aino", "ben").replace("31", "32")
    files = {each.format(stem="lesson4", ending="py"): READER for each in (layout, his)}
    files |= {layout.format(stem="notes", ending="txt"): "mine", "notes.txt": "mine"}
    Path("7B.zip").write_bytes(zipped(files))
    hers, [missing], _ = tournament("7B.zip", "easy", rounds=1)["mistakes"].values()
    assert not hers and "line 1: FileNotFoundError" in missing and "own folder" in missing


@pytest.mark.parametrize("word", ["7B", "7B/*.py"])
def test_loose_files_get_no_data(word, tournament):
    put(Path("7B"), {"anna.py": READER, "ben.py": KEEN, "notes.txt": "mine"})
    [missing] = tournament(word, "easy", rounds=1)["mistakes"]["anna"]
    assert "FileNotFoundError" in missing


def test_the_lessons_checks_read_it_too_as_it_was_named_on_windows():
    reading = r"assert open('data\\all\\Notes.TXT', 'rb').read() == b'\xff'" + "\n"
    files = {f"anna/lesson{n}.py": reading + file_of(n, "solution").read_text() for n in (1, 4)}
    put(Path("7B"), files | {"anna/data/all/notes.txt": b"\xff"})
    assert main(["lesson", "all", "--check", "7B"]) == 0


def test_data_past_the_limit_is_named_and_what_the_code_names_comes_first(tournament):
    files = {"anna/bot.py": "assert len(open('z.txt').read()) == 2_000_000\n" + KEEN}
    files |= {"anna/a.txt": "a", "anna/z.txt": "z" * 2_000_000, "anna/me.jpg": "x" * 3_000_000}
    result = tournament(put(Path("7B"), files | {"ben/bot.py": KEEN}), rounds=1)
    assert result["mistakes"]["anna"] == []
    assert result["notes"] == {"anna": ["a.txt is left out: the limit is 2 MB of data"]}


def test_the_same_code_with_other_data_is_another_bot(tournament):
    source = KEEN + "if open('mood.txt').read() == 'idle':\n    choose = lambda view: FLIP\n"
    files = {"anna/bot.py": source, "anna/mood.txt": "keen"}
    files |= {"ben/bot.py": source, "ben/mood.txt": "idle"}
    assert tournament(put(Path("7B"), files))["places"] == {"anna": 1, "ben": 2}


def test_a_loose_file_that_imports_another_hand_in_gets_a_note(tournament):
    files = {"anna.py": KEEN, "ben.py": "import sums\nfrom anna import choose", "sums.py": ""}
    result = tournament(put(Path("7B"), files), rounds=1)
    assert result["notes"] == {"ben": ["imports another hand-in: anna.py"]}
