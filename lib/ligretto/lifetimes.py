"""Which code a board keeps in memory for each scene.

A folder is a lifetime: its modules are imported as they are needed, and leave memory together.
Code that a living object uses stays even so. On a computer nothing ever leaves.
"""

from __future__ import annotations

import sys
from collections import namedtuple

from ligretto import modules
from ligretto.scene import MENUS, ROUND, SPEED_TEST, STOP, TUTORIAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.handheld import Handheld
    from ligretto.scene import Scene

# Moments within a scene at which memory is freed too.
SMALL_PAGE = 10  # a board with little memory is about to open a page
ALL_DEALT = 11  # everyone has the deal
ON_A_RING = 12  # the same, where a lost referee pauses everyone: there is no hurry to take over
AFRESH = 13  # memory has run out

# The folders that can leave. Names stand in long strings: a board keeps short ones for ever.
PASSING = """
    boards ligretto.cheering ligretto.languages ligretto.lifetimes ligretto.menus ligretto.pages
    ligretto.parts ligretto.play ligretto.practice ligretto.reading ligretto.screen.opening
    ligretto.screen.palette ligretto.startup
    ligretto.joining ligretto.storage ligretto_core.between ligretto_core.guest
    ligretto_core.opponents ligretto_core.referee
"""
_BASIC = """
    ligretto.lifetimes ligretto.languages ligretto_core.between ligretto_core.guest
    ligretto_core.opponents ligretto_core.referee
"""
_MENUS = "ligretto.menus.page ligretto.menus.trail ligretto.menus.sheet ligretto.menus.menus"
_PLAY = """
    ligretto.play.painter ligretto.play.shown ligretto.play.notices ligretto.play.rivals
    ligretto.play.events ligretto.play.screen
"""
_FINDING = """
    ligretto_core.between.snapshot ligretto_core.between.transfer ligretto_core.between.finder
"""
# In an order that makes each import a short one. The finder needs most room, so it comes early.
_TABLE = f"""
    ligretto_core.match ligretto_core.protocol.wire {_FINDING} ligretto_core.protocol.player
    ligretto_core.protocol.copy ligretto_core.table.roles ligretto_core.table.inbox
    ligretto_core.table.table
"""
_TAKING_OVER = """
    ligretto_core.between.election ligretto_core.guest.guest ligretto_core.referee.races
    ligretto_core.referee.referee
"""

# A scene keeps these folders, and loads these modules; the last has its class. In idle passes it
# then loads what the next scene will want, and more if the board has room.
Needs = namedtuple("Needs", "keeps loads named ahead roomy")
NEEDS = {
    MENUS: Needs(
        _BASIC + "ligretto.cheering ligretto.menus ligretto.pages ligretto.storage",
        _MENUS,
        "Menus",
        _TABLE,
        _TAKING_OVER + _PLAY,
    ),
    ROUND: Needs(_BASIC + "ligretto.play", _PLAY, "PlayScreen", "", ""),
    STOP: Needs(
        _BASIC,
        "ligretto.cheering.stop",
        "StopCall",
        _FINDING + _MENUS + " ligretto.pages.score ligretto.storage.keeping",
        "",
    ),
    TUTORIAL: Needs(_BASIC, _PLAY + " ligretto.practice.tutorial", "Tutorial", "", ""),
    SPEED_TEST: Needs(_BASIC, _PLAY + " ligretto.practice.speed", "SpeedTest", "", ""),
    SMALL_PAGE: Needs(_BASIC + "ligretto.menus", "", "", "", ""),
    ALL_DEALT: Needs("ligretto_core.opponents ligretto_core.referee", "", "", "", ""),
    ON_A_RING: Needs("ligretto_core.opponents", "", "", "", ""),
    AFRESH: Needs("ligretto.lifetimes ligretto.languages ligretto_core.between", "", "", "", ""),
}


def keep_only(moment: int) -> list[str]:
    """Free the folders that this scene or moment can spare. Returns the modules that it lacks."""
    kept = NEEDS[moment].keeps.split()
    for folder in PASSING.split() if modules.ON_A_SMALL_HEAP else ():
        for name in list(sys.modules) if folder not in kept else ():
            if name.startswith(folder):
                del sys.modules[name]
                parent, _, child = name.rpartition(".")
                if hasattr(sys.modules.get(parent), child):
                    delattr(sys.modules[parent], child)
    modules.collect()
    return _unloaded(NEEDS[moment].loads)


def begin(scene: int, handheld: Handheld, now: int) -> tuple[Scene, list[str]]:
    """The scene, and the modules to load ahead."""
    needs = NEEDS[scene]
    made = getattr(sys.modules[needs.loads.split()[-1]], needs.named)(handheld, now)
    return made, _unloaded(needs.ahead + " " + needs.roomy * handheld.roomy)


def _unloaded(names: str) -> list[str]:
    return [name for name in names.split() if name not in sys.modules]
