"""Works out the files that a kit needs, by following its imports."""

from __future__ import annotations

import ast
import importlib.util
from collections.abc import Iterator
from pathlib import Path

from ligretto_desktop import sources
from ligretto_desktop.errors import UserError
from ligretto_desktop.kits import KitFile

Files = dict[str, bytes]  # by path on the drive, with forward slashes

_PACKAGES = {
    "ligretto": (sources.LIGRETTO, "lib/ligretto"),
    "ligretto_core": (sources.CORE, "ligretto_core"),
}
_ONLY_IF_IMPORTED = ("lib/ligretto/parts/", "lib/ligretto/links/")
_IN_THE_FIRMWARE = ("adafruit_bus_device", "adafruit_pixelbuf")


def files_for(kit: KitFile) -> Files:
    paths = {f"boards/{kit.name}.py": kit.path}
    for folder, place in _PACKAGES.values():
        for path in sorted(folder.rglob("*")):
            relative = path.relative_to(folder)
            name = f"{place}/{relative.as_posix()}"
            litter = any(part.startswith((".", "__pycache__")) for part in relative.parts)
            if path.is_file() and not litter and not name.startswith(_ONLY_IF_IMPORTED):
                paths[name] = path
    unread = [path for path in paths.values() if path.suffix == ".py"]
    while unread:
        for module in _imports(_parse(unread.pop())):
            for name, path in _files_of(module):
                if name not in paths:
                    paths[name] = path
                    unread.append(path)
    if "usb" in kit.links:
        paths["boot.py"] = sources.BOOT_PY
    paths["code.py"] = sources.CODE_PY
    return {name: path.read_bytes() for name, path in paths.items()}


def _parse(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes(), path.name)
    except SyntaxError as error:
        raise UserError(f"{path} is not valid Python: {error}.") from None


def _imports(node: ast.AST) -> Iterator[str]:
    """Every dotted name that running this code might import."""
    match node:
        case ast.If(test=ast.Name(id="TYPE_CHECKING")):
            pass
        case ast.Import(names=names):
            yield from (alias.name for alias in names)
        case ast.ImportFrom(module=str(module), names=names):
            yield from (f"{module}.{alias.name}" for alias in names)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _imports(child)


def _files_of(module: str) -> Iterator[tuple[str, Path]]:
    """The files that importing a dotted name runs. The firmware's own modules have none."""
    top, *rest = module.split(".")
    if top in _PACKAGES:
        path, place = _PACKAGES[top]
    elif top.startswith(("adafruit_", "neopixel")) and top not in (
        *_IN_THE_FIRMWARE,
        "neopixel_write",
    ):
        path, place = _installed(top), f"lib/{top}"
    else:
        return
    while (path / "__init__.py").is_file():
        yield f"{place}/__init__.py", path / "__init__.py"
        if not rest:
            return
        path, place, rest = path / rest[0], f"{place}/{rest[0]}", rest[1:]
    # The listing tells `label` from the class `Label`, even where file names ignore case.
    if path.with_suffix(".py").name in (file.name for file in path.parent.iterdir()):
        yield f"{place}.py", path.with_suffix(".py")


def _installed(library: str) -> Path:
    spec = importlib.util.find_spec(library)
    if spec is None or spec.origin is None:
        package = "adafruit-circuitpython-" + library.removeprefix("adafruit_").replace("_", "-")
        raise UserError(f"This kit needs the library {library}. Run: pip install {package}")
    origin = Path(spec.origin)
    return origin.parent if origin.name == "__init__.py" else origin.with_suffix("")
