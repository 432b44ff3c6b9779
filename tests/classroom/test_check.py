"""`ligretto lesson N --check` and `--new`."""

import re
import sys
from pathlib import Path

import pytest

from ligretto_desktop.classroom.lessons import pico
from ligretto_desktop.classroom.lessons.checks.judging import check_of, verdicts
from ligretto_desktop.cli import main
from tests.classroom.answers import ANSWERS, SOLVED, text_of
from tests.classroom.outcomes import file_of


@pytest.fixture
def lesson(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main(["lesson", *map(str, words)])
        return status, *capfd.readouterr()

    return run


@pytest.mark.parametrize("number", range(1, 11))
def test_the_solution_passes_and_the_starter_gets_advice_but_no_answer(number):
    steps = len(check_of(number).STEPS)
    assert list(verdicts(number, file_of(number, "solution"), [1])) == [""] * steps
    first, *_, advice = verdicts(number, file_of(number, "starter"), [1])
    solution, starter = (file_of(number, name).read_text() for name in ("solution", "starter"))
    answer = {line.strip() for line in solution.splitlines() if line not in starter}
    assert not first and advice and not any(line in advice for line in answer)


@pytest.mark.parametrize(("number", "name"), [(n, name) for n in ANSWERS for name in ANSWERS[n]])
def test_an_answer_gets_as_far_as_it_should(tmp_path, number, name):
    _, _, passes, words = ANSWERS[number][name]
    (tmp_path / "mine.py").write_text(text_of(number, name))
    said = list(verdicts(number, tmp_path / "mine.py", [2]))
    if passes is SOLVED:
        assert not any(said)
    else:
        assert said[-1] and words in said[-1] and len(said) - 1 == passes, said


def test_a_line_that_never_ends_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(pico, "STUCK_SECONDS", 0.2)
    (tmp_path / "mine.py").write_text("import itertools\nsum(itertools.count())\n")
    [advice] = verdicts(1, tmp_path / "mine.py", [1])
    assert "mine.py line 2: it took too long" in advice


def test_a_pupil_begins_a_file_checks_it_and_solves_it(lesson):
    assert lesson(3, "--new")[0] == 0
    assert Path("lesson3.py").read_bytes() == file_of(3, "starter").read_bytes()
    status, out, _ = lesson(3, "--check")
    assert status == 1 and re.search(r"^works +Step 2.*\nNOT YET +Step 3", out)
    Path("lesson3.py").write_text(solved := file_of(3, "solution").read_text(), "utf-16")
    status, out, _ = lesson(3, "--check")
    assert status == 0 and "Lesson 3 is solved." in out
    status, _, err = lesson(3, "--new")
    assert status == 2 and "there already" in err
    assert Path("lesson3.py").read_text("utf-16") == solved


def test_what_a_real_board_lacks_is_a_note_and_no_mistake(lesson):
    Path("lesson4.py").write_text(text_of(4, "shuffles"))
    status, out, _ = lesson(4, "--check")
    assert status == 0 and "Note, line 8: A real Pico has no random.shuffle." in out


def test_new_takes_a_name_and_leaves_a_changed_lcd_file(lesson):
    Path("lcd.py").write_text("mine")
    assert lesson(2, "--new", "anna")[0] == 0
    assert {path.name for path in Path().iterdir()} == {"anna.py", "lcd.py"}
    assert Path("lcd.py").read_text() == "mine"


def test_a_terminal_sees_how_many_files_are_checked_and_no_bar_is_left(lesson, monkeypatch):
    for name in ("Anna", "Ben"):
        Path(f"lesson7 - {name}.py").write_bytes(file_of(7, "solution").read_bytes())
    assert "checked" not in lesson(7, "--check", ".")[2]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    wiped = r"checked (\d of \d)\r {37}\r"
    assert re.findall(wiped, lesson(7, "--check", ".")[2]) == ["0 of 2", "1 of 2"]


def test_a_terminal_sees_how_many_steps_of_one_file_are_checked(lesson, monkeypatch):
    assert "step" not in lesson(6, "--check", "solution")[2]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    *bars, wiped, _ = lesson(6, "--check", "solution")[2].split("\r")
    assert [bar.partition("] ")[2] for bar in bars] == [f"step {done} of 6" for done in range(6)]
    assert wiped == " " * len(bars[-1])


def test_a_folder_gets_a_line_for_each_pupil(lesson):
    solution = file_of(3, "solution").read_text()
    checksum = solution[solution.index("def checksum") : solution.index("def pack")]
    files = {
        "desk1/lesson3.py": solution.replace(checksum, "from sums import checksum\n"),
        "desk1/sums.py": checksum,
        "desk1/lesson1.py": "",
        "desk2/lesson3.py": "import os, sys\nsys.stdout.write('solved\\n')\nos._exit(0)\n",
        "desk10/lesson3.py.txt": solution.replace("while True:", "while True"),
        "Eve/random.py": "exit(0)",
    }
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    status, out, err = lesson(3, "--check", ".")
    assert [re.split("  +", line) for line in out.splitlines()] == [
        ["desk1", "solved"],
        ["desk2", "0 of 6", "Step 2: lesson3.py: the program stopped its Python."],
        ["desk10", "0 of 6", "Step 2: lesson3.py.txt line 51: SyntaxError: expected ':'"],
        [
            "Eve",
            "0 of 6",
            "Step 2: The program ends, so it can't notice a button. Look at its main loop.",
        ],
    ]
    assert status == 1 and "1 of 4 have solved" in err
    assert lesson(3, "desk1", "--check")[0] == 0
