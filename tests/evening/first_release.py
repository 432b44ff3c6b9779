"""A handheld that runs the first release's own code, taken from this repository's history."""

import importlib
import io
import re
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from ligretto_core.match import Match
from ligretto_desktop.sim.people.board import BlankCanvas
from ligretto_desktop.sim.people.glance import Glance
from ligretto_desktop.window.keypad import Keypad
from tests.evening.living_room import Handheld

RELEASE = "142b349"


def unpack(folder):
    """Its packages get other names, so that both versions can run in one process."""
    words = ["git", "archive", RELEASE, "lib/ligretto", "ligretto_core"]
    try:
        archive = subprocess.check_output(words, cwd=Path(__file__).parents[2])
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs git, and a clone whose history has {RELEASE}")
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        for member in filter(tarfile.TarInfo.isfile, files):
            path = folder / member.name.removeprefix("lib/").replace("ligretto", "first")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(re.sub(rb"\bligretto", b"first", files.extractfile(member).read()))
    sys.path.append(str(folder))


def first(name):
    return importlib.import_module("first" + name)


class FirstRelease(Handheld):
    def _start(self, link, now):
        first(".app").Canvas = lambda *_: BlankCanvas(True, self._refresh)
        first("_core.match").Match.rounds_scored = Match.rounds_scored  # for the scribe
        first(".font").Font.write = lambda *_: None
        first(".modules").heap_free = lambda: 1  # so that its menus make no labels
        self.keys = Keypad(self.key_names)
        links = ((link.name, lambda _: link),)
        kit = first(".kit").Kit(self, self.keys, links, serial=self._uid, memory=self.memory)
        self.app = first(".app").App(kit, first(".settings").Settings(name=self.settings.name))
        self.table, self.bots = self.app.table, self.app.bots
        self.serial, self.table.entropy = self.table.serial, self.rng.randbytes
        self.bots.chance = first("_core.chance").Chance(self.rng.randbytes(12))

    def glance(self):
        if play := self.app.play:
            cards = {place: play._cards[place] & 0xFF for place in play.layout.places}
            return Glance(cards=cards, piles=bytes(play._cells))
        rows = self.app.menus.sheet._shown if self.app.menus else []
        chosen = "".join(row.text for row in rows if row.decoration == -2)
        return Glance([" ".join(row.text.split()) for row in rows], " ".join(chosen.split()))
