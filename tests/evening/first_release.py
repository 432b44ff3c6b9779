"""A handheld that runs the first release's own code, taken from this repository's history."""

import importlib
import re
import sys

from ligretto_core.match import Match
from ligretto_desktop.sim.people.glance import Glance
from ligretto_desktop.window.keypad import Keypad
from tests.evening.living_room import Handheld
from tests.release import released_files


def unpack(folder):
    """Its packages get other names, so that both versions can run in one process."""
    for name, data in released_files().items():
        if name.startswith(("lib/ligretto/", "ligretto_core/")):
            path = folder / name.removeprefix("lib/").replace("ligretto", "first")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(re.sub(rb"\bligretto", b"first", data))
    sys.path.append(str(folder))


def first(name):
    return importlib.import_module("first" + name)


class BlankCanvas:
    """In place of the first release's canvas. It keeps no pixels."""

    width = height = 120
    card_height = 26
    tall = colour = fresh = _painted = True

    def __init__(self, refresh):
        self.numbers = self.digits = self.symbols = self.shapes = self.picture("")
        self.small_shapes = self.cross = self.cursor = self.flip = self.picture("")
        self._refresh = refresh

    def picture(self, name):
        return (self, 0)

    def clear(self):
        self.fresh = True

    def show(self):
        if self.fresh or self._painted:
            self.fresh = self._painted = False
            self._refresh()

    def _paint(self, *_):
        self._painted = True

    box = card = face = inside = stamp = write = enlarge = _paint


class TodaysFace:
    """What the simulator asks of today's table, answered by the first release's."""

    def __init__(self, table, bots):
        self._table, self.bots = table, bots
        self.copy = self.roles = table

    def watch(self, watcher):
        self._table.watchers.append(watcher)

    def __getattr__(self, name):
        return getattr(self._table, name)


class FirstRelease(Handheld):
    choices = property(lambda self: self.app.choices)

    def _start(self, link, now):
        first(".app").Canvas = lambda *_: BlankCanvas(self._refresh)
        first("_core.match").Match.rounds_scored = Match.rounds_scored  # for the scribe
        first(".font").Font.write = lambda *_: None
        first(".modules").heap_free = lambda: 1  # so that its menus make no labels
        self.keys = Keypad(self.key_names)
        links = ((link.name, lambda _: link),)
        kit = first(".kit").Kit(self, self.keys, links, serial=self._uid, memory=self.memory)
        self.app = first(".app").App(kit, first(".settings").Settings(name=self.settings.name))
        self.table = TodaysFace(self.app.table, self.app.bots)
        self.serial, self.app.table.entropy = self.table.serial, self.rng.randbytes
        self.app.bots.chance = first("_core.chance").Chance(self.rng.randbytes(12))

    def limit_rounds(self, rounds):
        while f"Rounds {rounds} " not in self.text() + " ":
            self.choose("Rounds")

    def glance(self):
        if play := self.app.play:
            cards = {place: play._cards[place] & 0xFF for place in play.layout.places}
            return Glance(cards=cards, piles=bytes(play._cells))
        rows = self.app.menus.sheet._shown if self.app.menus else []
        chosen = "".join(row.text for row in rows if row.decoration == -2)
        return Glance([" ".join(row.text.split()) for row in rows], " ".join(chosen.split()))
