"""Runs a kit's file on a fake board. What only a real board has is a mock."""

import builtins
import itertools
import sys
from contextlib import redirect_stdout
from os.path import dirname
from pathlib import Path
from types import FrameType
from typing import Any
from unittest.mock import MagicMock, patch

from ligretto.settings import Settings
from ligretto_desktop.fakes.board import Board, module

_LINES_MAX = 200_000  # a kit that waits for its hardware is stopped here


def build(path: Path, board_id: str, settings: Settings) -> Any:
    """The file's `Kit`. Raises whatever the file does."""
    folder, lines = str(path.absolute().parent), itertools.count()

    def count_lines(frame: FrameType, *_: object) -> Any:
        file = frame.f_code.co_filename
        if file != str(path) and dirname(file) != folder:
            return None
        if next(lines) > _LINES_MAX:
            raise TimeoutError("this waits for hardware")
        return count_lines

    given = {"__import__": _import_or_mock, "open": MagicMock(), "input": MagicMock()}
    names: dict[str, Any] = {
        "__name__": f"boards.{path.stem}",
        "__builtins__": vars(builtins) | given,
    }
    board, tracer, imported = Board(board_id), sys.gettrace(), set(sys.modules)
    if not board.chip:  # a board that we don't know may have a screen built in
        board.modules["board"].DISPLAY = MagicMock()
    board.modules["boards"] = module("boards", __path__=[folder])
    helpers = patch.multiple(sys, path=[*sys.path, folder], dont_write_bytecode=True)
    with board, helpers, redirect_stdout(None):
        sys.settrace(count_lines)
        try:
            exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), names)
            kit = names["build"](settings)
        finally:
            sys.settrace(tracer)
            for name in sys.modules.keys() - imported:  # the next kit has helpers of its own
                if dirname(str(getattr(sys.modules[name], "__file__", ""))) == folder:
                    del sys.modules[name]
    if isinstance(kit, MagicMock) or isinstance(kit.links, MagicMock):
        raise ImportError("it is built by a module that this computer lacks")
    return kit


def _import_or_mock(name: str, *how: Any) -> Any:
    try:
        return __import__(name, *how)
    except Exception:  # noqa: BLE001 - Blinka's modules fail in many ways
        return MagicMock(name=name)
