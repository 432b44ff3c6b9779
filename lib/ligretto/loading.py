"""What each scene needs. A board has no room for all of them, so it holds one at a time.

What a scene's function imports is in memory while that scene is on. What was loaded before the
first scene stays for good, but for `_NEVER_STAYING`. All else is forgotten when the scene changes,
and leaves memory as soon as no object needs it.

A board collects its garbage after each file that it loads, which takes most of the time. So
deploy makes one file of what each function here imports.
"""

from __future__ import annotations

import sys

from ligretto import heap, scenes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Protocol

    from ligretto.scenes import Scene, Screen
    from ligretto_core.table import Table

    Makers = tuple[Callable[..., Scene], Callable[..., Screen]]

    class Loading(Protocol):
        def make_way(self, scene: int) -> None: ...
        def load(self, scene: int) -> Makers: ...


_REFEREE = ("ligretto_core.table.races", "ligretto_core.table.referee")
_GUEST = ("ligretto_core.table.election", "ligretto_core.table.guest")
_NEVER_STAYING = (
    _REFEREE
    + _GUEST
    + (
        "ligretto.start",
        "ligretto.files",
        "ligretto.parts",
        "ligretto.results",
        "ligretto.screen.opening",
    )
)
_OF_SCENES = ("ligretto.pages", "ligretto.play", "ligretto.practice", "ligretto.screen")
_OF_SAVES = ("ligretto.files", "ligretto.results")


def _for_every_screen() -> None:
    from ligretto.screen.dimmer import Dimmer  # noqa: F401
    from ligretto.screen.lettering import set_out  # noqa: F401
    from ligretto.screen.plates import plate  # noqa: F401
    from ligretto.screen.surface import Surface  # noqa: F401


def _for_every_menu() -> None:
    """It stays from one scene of pages to the next."""
    from ligretto.pages.terms import length  # noqa: F401
    from ligretto.screen.menus.screen import MenuScreen  # noqa: F401


def _for_every_round() -> Callable[..., Scene]:
    """Apart from its screen, since loading takes room for a moment, by the size of the file."""
    from ligretto.play.round import Round

    return Round


def _home() -> Makers:
    from ligretto.pages.title import Home
    from ligretto.screen.menus.home import HomeScreen

    return Home, HomeScreen


def _lobby() -> Makers:
    from ligretto.pages.lobby import Seated
    from ligretto.screen.menus.screen import MenuScreen

    return Seated, MenuScreen


def _round() -> Makers:
    from ligretto.screen.round.screen import RoundScreen

    return _for_every_round(), RoundScreen


def _halt() -> Makers:
    from ligretto.pages.halts import Halt
    from ligretto.screen.menus.screen import MenuScreen

    return Halt, MenuScreen


def _stop() -> Makers:
    from ligretto.play.stop import StopCall
    from ligretto.screen.stop import StopScreen

    return StopCall, StopScreen


def _score() -> Makers:
    from ligretto.pages.score import Scores
    from ligretto.screen.menus.scores import ScoresScreen

    return Scores, ScoresScreen


def _winner() -> Makers:
    from ligretto.pages.winner import Verdict
    from ligretto.screen.menus.medal import MedalScreen

    return Verdict, MedalScreen


def _tutorial() -> Makers:
    from ligretto.practice.tutorial import Tutorial
    from ligretto.screen.round.coach import CoachScreen, KeyAdvice

    return lambda handheld, now: Tutorial(handheld, now, KeyAdvice(handheld)), CoachScreen


def _speed_test() -> Makers:
    from ligretto.practice.speed import SpeedTest
    from ligretto.screen.round.coach import CoachScreen

    return SpeedTest, CoachScreen


_NEEDS = {
    scenes.HOME: _home,
    scenes.LOBBY: _lobby,
    scenes.ROUND: _round,
    scenes.HALT: _halt,
    scenes.STOP: _stop,
    scenes.SCORE: _score,
    scenes.WINNER: _winner,
    scenes.TUTORIAL: _tutorial,
    scenes.SPEED_TEST: _speed_test,
}


class Loader:
    def __init__(self, table: Table) -> None:
        _for_every_screen()
        self._table, self._loaded = table, 0
        self._staying = _loaded_files()
        self._for_menus: list[str] = []
        if heap.SMALL:
            table.between_roles(lambda: _forget(_REFEREE + _GUEST))

    def make_way(self, scene: int) -> None:
        """Let go of the last scene's objects first, or they will keep its code in memory."""
        if scene not in scenes.MENUS:
            self._for_menus = []
        if scene != self._loaded and heap.SMALL:
            needed = self._staying + self._for_menus + self._role()
            # What the start made with the code of saves is still in use.
            done_with = _OF_SCENES + _OF_SAVES if self._loaded else _OF_SCENES
            _forget([name for name in sys.modules if name not in needed], done_with)

    def load(self, scene: int) -> Makers:
        self.make_way(scene)  # a save may have imported more since
        if scene != self._loaded:
            heap.collect()
        if scene in scenes.MENUS and not self._for_menus:
            _for_every_menu()
            self._for_menus = _loaded_files()
        self._loaded = scene
        return _NEEDS[scene]()

    def _role(self) -> list[str]:
        if not self._table.match.identity:
            return []
        return list(_REFEREE if self._table.is_referee else _GUEST)


def _loaded_files() -> list[str]:
    return [name for name in sys.modules if not name.startswith(_NEVER_STAYING)]


def _forget(names: Iterable[str], done_with: tuple[str, ...] = ()) -> None:
    for name in names:
        if name.startswith("ligretto") and name in sys.modules:
            if hasattr(sys.modules[name], "__path__"):
                continue  # a folder takes next to no room, but as long to load as a file
            module = sys.modules.pop(name)
            if name.startswith(done_with):
                module.__dict__.clear()  # for the same reason as in `heap.take_apart`
            folder, _, file = name.rpartition(".")
            if hasattr(sys.modules.get(folder), file):  # a folder holds on to its files too
                delattr(sys.modules[folder], file)
