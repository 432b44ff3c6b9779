import os
import subprocess
import sys
from pathlib import Path

import pytest

from ligretto_desktop import sources
from ligretto_desktop.cli import main

RECORD = Path(__file__).parents[1] / "records" / "examples" / "twelve-players.json"
COMMANDS = [
    path.stem for path in (sources.CORE.parent / "ligretto_desktop/commands").glob("[!_]*.py")
]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_listed_and_has_help(command, capsys):
    assert main([]) == 0
    assert f"\n    {command}" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: ligretto {command}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["paly"], "Did you mean play?"),
        (["replay"], "FILE"),
        (["replay", "no\nsuch"], "no\\nsuch"),
        (["play", "--players", "13"], "from 1 to 12"),
        (["play", "--players", "3", "--bots", "10"], "a table seats 12"),
        (["play", "--level", "hrad"], '--level can\'t be "hrad". Did you mean "hard"?'),
        (["play", "--port", "0"], "--port"),
    ],
)
def test_a_mistake_gets_one_line(words, message, capsys):
    assert main(words) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert message in err


def test_ctrl_c_is_quiet(monkeypatch, capsys):
    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("ligretto_desktop.commands.replay.run", interrupted)
    assert main(["replay", "any"]) == 130
    assert capsys.readouterr() == ("", "")


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as another error")
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-P", "-m", "ligretto_desktop", "replay", RECORD]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_help_and_replay_load_neither_pygame_nor_blinka():
    script = f"""
import sys
from ligretto_desktop.cli import main
main([]), main(["replay", {str(RECORD)!r}])
sys.exit(any(name in sys.modules for name in ("pygame", "displayio")))
"""
    assert subprocess.run([sys.executable, "-P", "-c", script], capture_output=True).returncode == 0
