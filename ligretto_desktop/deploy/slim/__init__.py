"""Makes the libraries' source cheaper for a board to compile and to hold.

A board keeps every name that it has ever read, and an entry for each constant in each module
that imports it. So the copy on the drive loses what only people need: comments, annotations,
and every name but those that owners' kits and bots may use. It stays Python source, in the same
files and on the same lines, so a traceback from a board still points into the project.
"""

from __future__ import annotations

import ast
import re

from ligretto_desktop.deploy.bundle import Files, is_library
from ligretto_desktop.deploy.slim.constants import Constants
from ligretto_desktop.deploy.slim.formulas import write_in_formulas
from ligretto_desktop.deploy.slim.locals import shorten_locals
from ligretto_desktop.deploy.slim.names import (
    members_in,
    names_in,
    said_in,
    scopes_of,
    shorten_own_names,
)
from ligretto_desktop.deploy.slim.printing import on_the_same_lines
from ligretto_desktop.deploy.slim.prose import drop_prose, drop_reasons
from ligretto_desktop.deploy.slim.texts import give_it_a_constant, spare_short_texts

# An owner's kit or bot may use any constant or argument of these.
_PUBLIC = (
    "adafruit_",
    "ligretto.keys",
    "ligretto.kit",
    "ligretto.parts",
    "ligretto.screen.display.",
    "ligretto.settings.",
    "ligretto_core.bot.",
    "ligretto_core.cards.",
    "ligretto_core.link.",
    "ligretto_core.places.",
    "ligretto_core.rules.",
)
_READING_PACKETS = ("ligretto_core.guest", "ligretto_core.referee", "ligretto_core.table.inbox")
_IN_THE_FLASH = set("\n */_")
# These come and go, and their words would stay behind as names.
_WORDY = tuple(
    "ligretto." + name
    for name in (
        "cheering",
        "languages",
        "menus",
        "pages",
        "practice",
        "files",
        "screen.opening",
        "screen.prompts",
        "screen.signs",
        "staging",
        "startup",
    )
)


def slimmed(files: Files) -> Files:
    trees = {path: ast.parse(data, path) for path, data in files.items() if path.endswith(".py")}
    keywords = {
        node.arg
        for tree in trees.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.keyword) and node.arg
    }
    modules = {_module(path): tree for path, tree in trees.items()}
    constants = Constants(modules)
    libraries = [path for path in trees if is_library(path)]
    public = [path for path in libraries if (_module(path) + ".").startswith(_PUBLIC)]
    ours = [path for path in libraries if _module(path).startswith("ligretto")]
    offered = {name for path in public for name in names_in(trees[path]) if name[0] != "_"}
    links = [path for path in ours if _module(path).startswith("ligretto.links")]
    inherited = {name for path in public + links for name in members_in(trees[path])}
    scopes = scopes_of([trees[path] for path in ours])  # before the annotations go
    said = said_in([trees[path] for path in ours])  # and before `say` is shortened
    for path in libraries:
        drop_prose(trees[path])
        if _module(path).startswith(_READING_PACKETS):
            drop_reasons(trees[path])
        constants.write_in(_module(path), keep_public=path in public)
    write_in_formulas(modules, set(map(_module, ours)), set(map(_module, public)))
    for path in libraries:
        shorten_locals(trees[path], keywords, keep_arguments=path in public)
    shorten_own_names(modules, map(_module, ours), offered, inherited, scopes, said)
    names = {name for tree in trees.values() for name in names_in(tree)} | _IN_THE_FLASH
    for path in libraries:
        if _module(path).startswith(_WORDY):
            spare_short_texts(trees[path], names)
        give_it_a_constant(trees[path])
    slim = files | {
        path: on_the_same_lines(trees[path], _notices(files[path])).encode() for path in libraries
    }
    return {path: data for path, data in slim.items() if data or not _marks_a_folder(path)}


def _marks_a_folder(path: str) -> bool:
    """Our inner folders can be imported without it, and a board would keep its path for ever."""
    return path.endswith("/__init__.py") and re.match(r"ligretto\w*\.", _module(path)) is not None


def _module(path: str) -> str:
    return path.removeprefix("lib/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _notices(source: bytes) -> dict[int, str]:
    """A library's copyright and licence, by line. They must travel with it."""
    lines = enumerate(source.decode().splitlines(), 1)
    return {number: line for number, line in lines if line.startswith("# SPDX")}
