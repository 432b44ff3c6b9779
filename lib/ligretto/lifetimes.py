"""Which code a board keeps in memory for each scene.

A folder is a lifetime: its modules are imported as they are needed, and leave memory together.
"""

from __future__ import annotations

import sys
from collections import namedtuple

from ligretto import modules
from ligretto.scene import MENUS, ROUND, SPEED_TEST, STOP, TUTORIAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.handheld import Handheld

# Moments within a scene at which memory is freed too.
ALL_DEALT = 11  # everyone has the deal
ON_A_RING = 12  # the same, where a lost referee pauses everyone: there is no hurry to take over
AFRESH = 13  # memory has run out
KIT_BUILT = 14

# The folders that can leave. Names stand in long strings: a board keeps short ones for ever.
PASSING = """
    boards ligretto.cheering ligretto.languages ligretto.lifetimes ligretto.menus
    ligretto.pages ligretto.parts ligretto.play ligretto.practice ligretto.files
    ligretto.screen.opening ligretto.screen.palette ligretto.screen.prompts ligretto.screen.signs
    ligretto.screen.wrapping ligretto.staging ligretto.startup ligretto.joining ligretto.storage
    ligretto_core.between ligretto_core.guest ligretto_core.levels ligretto_core.opponents
    ligretto_core.referee
"""
# On a board with little memory these take turns: each page is loaded once they have all left.
_IN_TURNS = "ligretto.cheering ligretto.joining ligretto.pages ligretto.storage"
_SEATED = "ligretto_core.between ligretto_core.levels ligretto_core.opponents "
_BASIC = _SEATED + "ligretto.languages ligretto.screen.prompts ligretto.screen.signs "
_ROLES = "ligretto_core.guest ligretto_core.referee"
_MENUS = """
    ligretto.menus.page ligretto.menus.frame ligretto.menus.sheet ligretto.menus.trail
    ligretto.menus.menus
"""
_PLAY = """
    ligretto.play.painter ligretto.play.shown ligretto.play.notices ligretto.play.rivals
    ligretto.play.events ligretto.play.screen
"""
_STAGING = "ligretto.staging.layout ligretto.staging.lanes ligretto.staging.words "
_FINDING = """
    ligretto_core.between.snapshot ligretto_core.between.transfer ligretto_core.between.finder
"""
# In an order that makes each import a short one. Those that need most room to compile come early.
_TABLE = f"""
    ligretto_core.match ligretto_core.protocol.wire {_FINDING} ligretto_core.protocol.player
    ligretto_core.referee.races ligretto_core.protocol.copy ligretto_core.table.roles
    ligretto_core.table.inbox ligretto_core.table.table
"""
_TAKING_OVER = """
    ligretto_core.between.election ligretto_core.guest.guest ligretto_core.referee.races
    ligretto_core.referee.referee
"""

# A scene keeps these folders, and loads these modules, of which one has its class. A board with
# little memory begins with the one that it would have no room to compile later. In idle passes it
# then loads what the next scene will want, and more if the board has room.
Needs = namedtuple("Needs", "keeps first loads named ahead roomy")
NEEDS = {
    MENUS: Needs(
        _BASIC + "ligretto.cheering ligretto.menus ligretto.pages ligretto.storage",
        "ligretto_core.between.finder",
        _MENUS,
        "ligretto.menus.menus.Menus",
        _FINDING,
        _TAKING_OVER + _PLAY + _STAGING,
    ),
    ROUND: Needs(
        _SEATED + "ligretto.play ligretto.staging",
        "",
        _PLAY + _STAGING,
        "ligretto.play.screen.PlayScreen",
        "",
        "",
    ),
    STOP: Needs(
        _BASIC,
        "",
        "ligretto.cheering.stop",
        "ligretto.cheering.stop.StopCall",
        _FINDING,
        _MENUS + "ligretto.pages.score ligretto.storage.keeping ligretto.cheering.achievements",
    ),
    TUTORIAL: Needs(
        _BASIC,
        "ligretto_core.referee.referee",
        _PLAY + _STAGING + "ligretto.practice.tutorial",
        "ligretto.practice.tutorial.Tutorial",
        "",
        "",
    ),
    SPEED_TEST: Needs(
        _BASIC,
        "ligretto_core.referee.referee",
        _PLAY + _STAGING + "ligretto.practice.speed",
        "ligretto.practice.speed.SpeedTest",
        "",
        "",
    ),
    ALL_DEALT: Needs("ligretto_core.opponents ligretto_core.referee", "", "", "", "", ""),
    ON_A_RING: Needs("ligretto_core.opponents", "", "", "", "", ""),
    AFRESH: Needs(_SEATED, "", "", "", "", ""),
    KIT_BUILT: Needs(_BASIC + "ligretto.lifetimes", "", "", "", "", ""),
}


def keep_only(moment: int, handheld: Handheld | None = None) -> None:
    modules.forget(_spared(moment, handheld))


def _spared(moment: int, handheld: Handheld | None) -> list[str]:
    kept = NEEDS[moment].keeps.split()
    if moment < ALL_DEALT and handheld and handheld.roomy:
        kept += [__name__] + _ROLES.split()
    elif not (handheld and handheld.ready):
        kept += _ROLES.split()
    else:
        # Code that is in use stays anyway. Were it forgotten, it would be loaded a second time.
        kept.append(_ROLES.split()[not handheld.table.roles.guest])
    return [folder for folder in PASSING.split() if folder not in kept]


def make_way_for(scene: int, handheld: Handheld) -> tuple[list[str], str, list[str]]:
    """Returns the modules that the scene lacks, its class, and the modules to load ahead."""
    keep_only(scene, handheld)
    needs = NEEDS[scene]
    spare = [] if handheld.roomy else _IN_TURNS.split()
    if scene == ROUND:  # worked out now, since this file may not fit in memory by then
        spare = _spared(ON_A_RING if handheld.table.post.link.ring_size else ALL_DEALT, handheld)
    handheld.can_spare(spare)
    # One long import, of the largest file first, needs least memory. Short ones keep a table
    # answering, and the title need not wait for those.
    largest = needs.first * handheld.ready + " " + needs.named.rsplit(".", 1)[0] + " "
    loads = largest + needs.loads
    if handheld.roomy:
        loads = needs.loads if handheld.ready else largest
    ahead = (needs.ahead if handheld.ready else _TABLE) + " " + needs.roomy * handheld.roomy
    return _unloaded(loads), needs.named, _unloaded(ahead)


def _unloaded(names: str) -> list[str]:
    return [name for name in names.split() if name not in sys.modules]
