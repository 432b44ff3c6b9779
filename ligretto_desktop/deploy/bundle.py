"""Works out the files that a kit needs, by following its imports."""

import ast
import importlib.util
from collections.abc import Iterator
from pathlib import Path

from ligretto.screen.opening import FOR_A_CANVAS, FOR_A_PANEL, OLED_ART, art_for
from ligretto_desktop import sources
from ligretto_desktop.errors import UserError
from ligretto_desktop.kits.kit_files import KitFile, parse

Files = dict[str, bytes]  # by path on the drive, with forward slashes

_PACKAGES = {
    "ligretto": (sources.LIGRETTO, "lib/ligretto"),
    "ligretto_core": (sources.CORE, "ligretto_core"),
}
_ONLY_IF_IMPORTED = ("lib/ligretto/parts/", "lib/ligretto/links/")
_PALETTE = "lib/ligretto/screen/palette.py"
_SSD1306 = "lib/ligretto/parts/ssd1306.py"
_IN_THE_FIRMWARE = ("adafruit_bus_device", "adafruit_pixelbuf", "neopixel_write")
LETTERING = "adafruit_display_text"  # of the crash screen
_LETTERING_FILES = (f"lib/{LETTERING}/__init__.py", f"lib/{LETTERING}/label.py")
_CRASH_FILES = [f"lib/ligretto/{each}.py" for each in ("__init__", "crash", "display", "settings")]
RUN_BY_THE_FIRMWARE = ("code", "boot", "main", "repl", "safemode")


def is_library(name: str) -> bool:
    """Whether a file on the drive is one of ours or Adafruit's, which nobody is meant to edit."""
    return name.startswith(("lib/", "ligretto_core/"))


def stays_source(name: str) -> bool:
    """These must load on any firmware, to say that the compiled files are for another."""
    return name in _CRASH_FILES or is_lettering(name)


def is_lettering(name: str) -> bool:
    return name in _LETTERING_FILES


def files_for(kit: KitFile, on_drive: frozenset[str] = frozenset()) -> Files:
    """Of the libraries `on_drive`, the lettering and those that only the owner needs are left."""
    paths = {f"boards/{kit.name}.py": kit.path}
    for folder, place in _PACKAGES.values():
        for path in sorted(folder.rglob("*")):
            relative = path.relative_to(folder)
            name = f"{place}/{relative.as_posix()}"
            litter = any(part.startswith((".", "__pycache__")) for part in relative.parts)
            other_art = name.endswith((FOR_A_PANEL, FOR_A_CANVAS)) and path.name not in _art_of(kit)
            if path.is_file() and not (litter or other_art or name.startswith(_ONLY_IF_IMPORTED)):
                paths[name] = path
    unread = [name for name in paths if name.endswith(".py")]
    while unread:
        importer = unread.pop()
        beside = None if is_library(importer) else kit.path.parent
        for module, line in _imports(parse(paths[importer], "module"), importer.split("/")[:-1]):
            left_to_it = on_drive if beside else on_drive & {LETTERING}
            for name, path in _files_of(
                module, beside, left_to_it, f"{paths[importer]} line {line}"
            ):
                if name not in paths:
                    paths[name] = path
                    unread.append(name)
    if not (kit.colour and any(name.endswith(FOR_A_CANVAS) for name in paths)):
        del paths[_PALETTE]  # an edit there would do nothing, since the art has the colours
    if _SSD1306 not in paths:
        del paths[f"lib/ligretto/screen/art/{OLED_ART}"]
    if shared := on_drive & {Path(name.split("/")[1]).stem for name in paths if name[:4] == "lib/"}:
        return files_for(kit, on_drive - shared)  # one library can't be half ours
    if "lib/ligretto/links/usb.py" in paths or "usb" in kit.links:
        paths["boot.py"] = sources.BOOT_PY
    paths["code.py"] = sources.CODE_PY
    return {name: path.read_bytes() for name, path in paths.items()}


def _art_of(kit: KitFile) -> set[str]:
    """What it draws with, whatever memory it has to spare. One that can't run here may be mono."""
    width, height = kit.built.size or (kit.width, kit.height)
    return {
        art_for(width, height, colour, kit.built.panel, spare)[0]
        for colour in {kit.colour, kit.colour and not kit.built.trouble}
        for spare in range(0, 40_001, 1000)
    }


def _imports(node: ast.AST, package: list[str]) -> Iterator[tuple[str, int]]:
    """Every dotted name that running this code might import, with its line."""
    match node:
        case ast.If(test=ast.Name(id="TYPE_CHECKING")):
            pass
        case ast.Import(names=names):
            yield from ((alias.name, node.lineno) for alias in names)
        case ast.ImportFrom(module=module, names=names, level=dots):
            start = package[: len(package) + 1 - dots] if dots else []
            for alias in names:
                yield ".".join(filter(None, [*start, module, alias.name])), node.lineno
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _imports(child, package)


def _files_of(
    module: str, beside: Path | None, on_drive: frozenset[str], where: str
) -> Iterator[tuple[str, Path]]:
    """The files that importing a dotted name runs. The firmware's own modules have none."""
    top, *rest = module.split(".")
    adafruits = top.startswith(("adafruit_", "neopixel")) and top not in _IN_THE_FIRMWARE
    if top in _PACKAGES:
        path, place = _PACKAGES[top]
    elif adafruits and top in on_drive and not (beside and helper(top, beside)):
        return
    elif adafruits and (installed := _installed(top)):
        path, place = installed, f"lib/{top}"
    elif beside and (found := helper(top, beside)):
        path, place = found, top
    elif adafruits:
        package = "adafruit-circuitpython-" + top.removeprefix("adafruit_").replace("_", "-")
        raise UserError(
            f"{where}: the library {top} is missing. Run `pip install {package}`, or put it in "
            f"the drive's lib folder with `circup install {top}`."
        )
    else:
        return
    while path.is_dir() and ((path / "__init__.py").is_file() or not _is_a_module(path)):
        if _is_a_module(path / "__init__"):
            yield f"{place}/__init__.py", path / "__init__.py"
        if not rest:
            return
        path, place, rest = path / rest[0], f"{place}/{rest[0]}", rest[1:]
    if _is_a_module(path):
        yield f"{place}.py", path.with_suffix(".py")


def _is_a_module(path: Path) -> bool:
    # The listing tells `label` from the class `Label`, even where file names ignore case.
    return f"{path.name}.py" in (file.name for file in path.parent.iterdir())


def helper(name: str, beside: Path) -> Path | None:
    """A file or folder beside the kit. It goes at the top of the drive, where imports look."""
    if name == "boards":
        return beside
    on_a_drive = beside.name == "boards"
    for folder in (beside.parent, beside) if on_a_drive else (beside,):
        if (folder / name).is_dir() or _is_a_module(folder / name):
            if name.lower() in RUN_BY_THE_FIRMWARE:
                raise UserError(f"A kit's helper can't be called {name}.py on a board. Rename it.")
            return folder / name
    return None


def _installed(library: str) -> Path | None:
    spec = importlib.util.find_spec(library)
    if spec is None or spec.origin is None:
        return None
    origin = Path(spec.origin)
    return origin.parent if origin.name == "__init__.py" else origin.with_suffix("")
