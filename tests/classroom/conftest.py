import json

import pytest

from ligretto_desktop.cli import main


@pytest.fixture
def tournament(capfd):
    """Runs `ligretto tournament --json`, and gives its result."""

    def run(*words, rounds=6, seed=1):
        options = ["--rounds", str(rounds), "--seed", str(seed), "--json"]
        status = main(["tournament", *map(str, words), *options])
        out, err = capfd.readouterr()
        assert status == 0, err
        return json.loads(out)

    return run
