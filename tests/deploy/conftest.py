import os
from functools import cache

import pytest

from ligretto_desktop.cli import main
from ligretto_desktop.deploy import drives, job
from ligretto_desktop.deploy.slim import slimmed
from tests.deploy.folders import plug_in


@cache
def slimmed_once(files):
    return slimmed(dict(files))


@pytest.fixture(autouse=True)
def quick_and_contained(monkeypatch):
    """No test may find a real board that happens to be plugged in."""
    monkeypatch.setattr(drives, "_mounted", list)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    monkeypatch.setattr(job, "slimmed", lambda files: dict(slimmed_once(tuple(files.items()))))


@pytest.fixture
def deploy(capsys):
    def run(*words, fails=False):
        status = main(["deploy", *map(str, words)])
        out, err = capsys.readouterr()
        assert bool(status) == fails, err
        return err if fails else out

    return run


@pytest.fixture
def drive(tmp_path):
    return plug_in(tmp_path / "CIRCUITPY")
