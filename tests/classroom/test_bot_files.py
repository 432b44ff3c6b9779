"""Pupils' files: their mistakes, and the ways in which editors save them."""

import pytest

from ligretto.files.bot_file import load
from ligretto.settings import SetupError
from ligretto_core.match import PLAYING
from ligretto_desktop.classroom.sandbox import bot
from ligretto_desktop.cli import main
from tests.classroom.thirty_bots import KEEN
from tests.handheld.harness import Room


@pytest.fixture
def save(tmp_path):
    def write(content, name="mine.py"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1\ndef choose(view)\n    return FLIP\n", " line 2: SyntaxError: expected ':'"),
        ("def choose(view):\nreturn FLIP\n", " line 2: IndentationError"),
        ("def choose(view):\n    print(“hi”)\n", " line 2: SyntaxError: invalid character"),
        ("\nimport numpie\n" + KEEN, " line 2: ModuleNotFoundError: No module named 'numpie'"),
        ("name = input()\n" + KEEN, " line 1: RuntimeError: a bot can't use input()"),
        (KEEN.replace("choose", "chose"), " needs a function that starts: def choose(view):"),
        ("", " needs a function"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", " is not UTF-8 text"),
    ],
)
def test_a_file_that_cannot_load_stops_the_tournament_before_play(save, capfd, source, cause):
    path = save(source)
    assert main(["tournament", "easy", str(path)]) == 2
    out, err = capfd.readouterr()
    assert f"{path}{cause}" in err and "Traceback" not in err
    assert not out and "round 50" not in err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("return FILP", "NameError: name 'FILP' is not defined. Did you mean FLIP?"),
        ("view.fit(STACK)", "has no attribute 'fit'. Did you mean fits?"),
        ("view.color(STACK)", "Did you mean colour?"),
        ("1 / 0", "ZeroDivisionError"),
        ("return play(9)", "ValueError: 9 is not one of view.sources"),
        ("view.piles('pink', 1)", "'pink' is not one of red, yellow, green, blue"),
        ("return choose(view)", "RecursionError"),
        ("raise SystemExit", "a bot can't exit"),
        ("return build(STACK, view.row[0])", "illegal move: the stack's"),
        ("return play(WASTE) if not view.fits(WASTE) else FLIP", "doesn't fit the centre"),
        ("return view.row[2]", "choose returned 3, not play(source), build(source, onto) or FLIP"),
        ("return 'flip'", "choose returned 'flip'"),
        ("pass", "choose returned None"),
    ],
)
def test_a_mistake_in_play_is_named_once_and_is_only_a_flip(save, tournament, line, cause):
    path = save(f"# Mine\ndef choose(view):\n    {line}\n")
    result = tournament(path, "hard", rounds=2)
    [mistake] = result["mistakes"]["mine"]
    assert mistake.startswith(f"{path} line 3: ") and cause in mistake
    assert result["mean_scores"]["mine"] == -20 < result["mean_scores"]["hard"]


def test_a_bot_plays_on_after_a_mistake_and_the_others_notice_nothing(save, tournament):
    keen = save(KEEN, "keen.py")
    expected = tournament(save(KEEN), keen, "hard")
    result = tournament(save(KEEN.replace("FLIP", "1 / 0")), keen, "hard")
    assert result["mean_scores"] == expected["mean_scores"]
    assert [len(each) for each in result["mistakes"].values()] == [1, 0, 0]


def test_the_same_slip_on_two_lines_is_named_on_both(save, tournament):
    path = save("def choose(view):\n    if view.new_round: FILP\n    FILP\n")
    mistakes = tournament(path, "hard", rounds=2)["mistakes"]["mine"]
    assert [each.split(": ")[0][-6:] for each in mistakes] == ["line 2", "line 3"]


def test_the_line_is_that_of_the_helper_that_failed(save, tournament):
    path = save("def half(n):\n    return n / 0\n\ndef choose(view):\n    half(2)\n")
    assert " line 2: ZeroDivisionError" in tournament(path, "hard")["mistakes"]["mine"][0]


def test_endless_recursion_is_named_at_the_call_and_not_where_the_stack_ran_out(save, tournament):
    path = save("def choose(view):\n    view.fits(STACK)\n    return choose(view)\n")
    [mistake] = tournament(path, "hard", rounds=1)["mistakes"]["mine"]
    assert mistake.startswith(f"{path} line 3: RecursionError")


def test_a_choose_without_its_argument_is_named(save, tournament):
    path = save("\n\ndef choose():\n    return FLIP\n")
    assert " line 3: TypeError" in tournament(path, "hard")["mistakes"]["mine"][0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("while True: view.fits(STACK)", " line 2: it took too long. Is there an endless loop?"),
        ("import time; time.sleep(9999)", " line 2: it took too long"),
        ("import os; os._exit(1)", ": the bot stopped its Python"),
    ],
)
def test_a_bot_that_never_answers_only_flips(save, tournament, monkeypatch, line, cause):
    keen = save(KEEN, "keen.py")
    expected = tournament(save("def choose(view):\n    return FLIP\n"), keen)
    monkeypatch.setattr(bot, "MOVE_SECONDS", 0.3)
    path = save(f"def choose(view):\n    {line}\n")
    result = tournament(path, keen)
    [mistake] = result["mistakes"]["mine"]
    assert mistake.startswith(f"{path}{cause}")
    assert result["mean_scores"] == expected["mean_scores"]


def test_a_bot_that_sleeps_in_every_move_is_not_waited_for(save, tournament, monkeypatch):
    monkeypatch.setattr(bot, "SPARE_SECONDS", 0.2)
    path = save("import time\ndef choose(view):\n    time.sleep(0.1)\n    return FLIP\n")
    [mistake] = tournament(path, "hard")["mistakes"]["mine"]
    assert mistake.startswith(f"{path}: it takes over 10 ms a move")


def test_an_endless_loop_while_loading_is_named(save, capfd, monkeypatch):
    monkeypatch.setattr(bot, "MOVE_SECONDS", 0.2)
    path = save("n = 0\nwhile True: n += 1\n")
    assert main(["tournament", str(path), "easy"]) == 2
    assert f"{path} line 2: it took too long" in capfd.readouterr().err


def test_what_a_bot_prints_is_shown_and_leaves_the_json_whole(save, capfd):
    path = save("def choose(view):\n    print('thinking')\n    return FLIP\n")
    assert main(["tournament", str(path), "easy", "--rounds", "1", "--json"]) == 0
    out, err = capfd.readouterr()
    assert "thinking" in err and out.startswith('{"rounds": 1') and "thinking" not in out


WITH_A_SLIP = "# Päivi's bot\n" + KEEN.replace("FLIP", "FILP")
IMPORT = "from ligretto_core.bot import FLIP, play  # as an editor may want\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("bom.py", WITH_A_SLIP.encode("utf-8-sig")),
        ("crlf.py", WITH_A_SLIP.replace("\n", "\r\n").encode()),
        ("wide.py", WITH_A_SLIP.replace("\n", "\r\n").encode("utf-16")),
        ("big end.py", ("\ufeff" + WITH_A_SLIP).encode("utf-16-be")),
        ("windows.py", WITH_A_SLIP.encode("cp1252")),
        ("class 7 B/Päivi's bot (2).py", WITH_A_SLIP.encode()),
        ("random.py", WITH_A_SLIP.replace("    ", "\t").rstrip().encode()),
        ("pasted.py", WITH_A_SLIP.replace("    ", "\u00a0 \u00a0 \u200b").encode()),
        ("imports.py", (IMPORT + KEEN.replace("FLIP", "FILP")).encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_odd_file_plays_alike_and_keeps_its_line_numbers(save, tournament, name, content):
    expected = tournament(save(KEEN), "hard", rounds=2)["mean_scores"]["mine"]
    path = save(content, name)
    result = tournament(path, "hard", rounds=2)
    assert result["mean_scores"][path.stem] == expected > -20
    assert result["mistakes"][path.stem][0].startswith(f"{path} line 6: NameError")


def test_the_same_file_plays_a_seat_in_the_game(save, capsys):
    room = Room()
    handheld = room.add(seats=2, bots=1, autoplay=str(save(KEEN.replace("FLIP", "FILP"))))
    room.wait_for(PLAYING)
    room.run_until(lambda: handheld.table.match.round.in_centre(0) >= 3, 120_000)
    assert capsys.readouterr().out.count("mine.py line 5: NameError") == 1


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        ("def Choose(view):\n    return FLIP\n", "in small letters: def choose(view):"),
        ("first = veiw.stack\n", "Did you mean view?"),
    ],
)
def test_a_slip_in_spelling_gets_the_right_hint(tmp_path, source, hint):
    (tmp_path / "bot.py").write_text(source)
    with pytest.raises(SetupError) as refusal:
        load(str(tmp_path / "bot.py"))
    assert str(refusal.value).endswith(hint)
