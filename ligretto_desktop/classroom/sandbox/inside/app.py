"""The functions of `world.wit`."""

import json
import sys
from pathlib import Path

import wit_world

from ligretto_desktop.classroom.sandbox.inside import modules  # first, for it loads Blinka

# isort: split
from ligretto_desktop.classroom.sandbox.hand_in import HandIn
from ligretto_desktop.classroom.sandbox.inside import files, outside
from ligretto_desktop.classroom.sandbox.inside.bot import Player
from ligretto_desktop.classroom.sandbox.inside.pico import Pico

_SOURCES = "/0/"  # where the compiler puts them
_PLAYER, _PICO = Player(), Pico()


class WitWorld(wit_world.WitWorld):
    def start(self, job: str) -> None:
        kind, given, options = json.loads(job)
        hand_in = HandIn(*given)
        outside.connect(hand_in)
        files.install(hand_in)
        (_PLAYER if kind == "bot" else _PICO).start(hand_in, **options)

    def choose(self, sight: str) -> int:
        return _PLAYER.choose(bytes.fromhex(sight))

    def locate(self) -> str:
        try:
            return outside.place_reached()
        except Exception:  # noqa: BLE001 - the program's own, which it was raising just then
            return outside.place_reached()


def _list_the_sources() -> None:
    """So that the sandbox is compiled again when one of them changes."""
    paths = [vars(module).get("__file__") or "" for module in sys.modules.values()]
    ours = [path.removeprefix(_SOURCES) for path in paths if path.startswith(_SOURCES)]
    Path(_SOURCES, "imported.txt").write_text("\n".join(ours), "utf-8")


_list_the_sources()
outside.watch_the_memory()
modules.seal()
