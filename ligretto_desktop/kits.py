"""What the files in boards/ say about their kits, read without running them."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ligretto import keys
from ligretto.settings import SetupError
from ligretto.settings_lines import LINKS, choose
from ligretto_desktop import sources
from ligretto_desktop.errors import UserError

_KEYS = {
    name: meaning
    for name, meaning in vars(keys).items()
    if name.isupper() and isinstance(meaning, str)
}


@dataclass(frozen=True)
class KitFile:
    name: str
    title: str
    board_ids: tuple[str, ...]
    width: int
    height: int
    colour: bool
    keys: tuple[str, ...]
    links: tuple[str, ...]
    path: Path

    @property
    def label(self) -> str:
        """What a drive remembers it by: one of ours by name, and the owner's by its file's."""
        return self.name if self.path.resolve().parent == sources.BOARDS else self.name + ".py"


def all_kits() -> list[KitFile]:
    """Every kit with hardware, in the order in which a board looks through them."""
    paths = sorted(sources.BOARDS.glob("[!._]*.py"))
    return [read(path) for path in paths if path.stem != "desktop"]


def find(name: str) -> KitFile:
    """The kit of that name, or in that .py file."""
    if name.lower().endswith(".py"):
        return read(Path(name))
    kits = {kit.name: kit for kit in all_kits()}
    try:
        return kits[choose("The board", name.strip(), list(kits))]
    except SetupError as error:
        raise UserError(str(error)) from None


def read(path: Path) -> KitFile:
    try:
        tree = ast.parse(path.read_bytes(), path.name)
    except OSError as error:
        raise UserError(f"Can't read the kit {path}: {error.strerror}.") from None
    except (SyntaxError, ValueError) as error:
        raise UserError(f"The kit {path} is not valid Python: {error}.") from None
    try:
        board_ids = _constant(tree, "BOARD_IDS")
        width, height = _constant(tree, "SCREEN")
    except (LookupError, TypeError, ValueError):
        raise UserError(
            f'The kit {path} needs two lines like BOARD_IDS = ("raspberry_pi_pico",) '
            "and SCREEN = (240, 240)."
        ) from None
    nodes = list(ast.walk(tree))
    used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
    return KitFile(
        name=path.stem,
        title=(ast.get_docstring(tree) or path.stem).splitlines()[0],
        board_ids=(board_ids,) if isinstance(board_ids, str) else tuple(board_ids),
        width=width,
        height=height,
        colour=not any(_says_one_bit(node) for node in nodes),
        keys=tuple(meaning for name, meaning in _KEYS.items() if name in used),
        links=tuple(link for node in nodes if (link := _link_named(node))),
        path=path,
    )


def _constant(tree: ast.Module, name: str) -> Any:
    for node in tree.body:
        match node:
            case ast.Assign(targets=[ast.Name(id=target)]) if target == name:
                return ast.literal_eval(node.value)
    raise LookupError(name)


def _says_one_bit(node: ast.AST) -> bool:
    match node:
        case ast.keyword(arg="colour", value=ast.Constant(value=False)):
            return True
    return False


def _link_named(node: ast.AST) -> str | None:
    match node:
        case ast.Tuple(elts=[ast.Constant(value=str(name)), ast.Name() | ast.Lambda()]):
            return name if name in LINKS else None
    return None
