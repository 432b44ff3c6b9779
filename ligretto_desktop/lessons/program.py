"""A pupil's file, ready to run, and the changes that a check makes to a copy of it."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import CodeType

from ligretto.files import bot_file
from ligretto_desktop.handins import helpers


def _does_nothing(line: ast.stmt) -> bool:
    is_a_constant = isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)
    return is_a_constant or isinstance(line, (ast.Pass, ast.Continue))


@dataclass(frozen=True)
class Program:
    file: str
    source: str
    helpers: dict[str, tuple[str, str]]
    settings: dict[str, object] = field(default_factory=dict)
    rewording: tuple[str, str] | None = None

    @classmethod
    def read(cls, path: Path) -> Program:
        return cls(str(path), bot_file.read(str(path)), helpers.texts_for(path))

    def setting(self, **values: object) -> Program:
        """The same, as if its `NOISE = ...` at the top had this value."""
        return replace(self, settings=self.settings | values)

    def saying(self, pattern: str, words: str) -> Program:
        """The same, with other words in its strings."""
        return replace(self, rewording=(pattern, words))

    def compile(self, file: str, source: str) -> CodeType:
        """The program itself, or one of its helpers."""
        tree = ast.parse(source, file)
        for node in ast.walk(tree):
            # Python reports no lines from `while True: pass`, so the clock would stand still.
            if isinstance(node, ast.While) and _does_nothing(node.body[0]):
                a_line = ast.Expr(ast.Name("__name__", ast.Load()))
                node.body.insert(0, ast.copy_location(a_line, node))
            elif self.rewording and isinstance(node, ast.Constant) and isinstance(node.value, str):
                node.value = re.sub(*self.rewording, node.value)
        for line in tree.body:
            if isinstance(line, ast.Assign) and ast.unparse(line.targets[0]) in self.settings:
                value = self.settings[ast.unparse(line.targets[0])]
                line.value = ast.copy_location(ast.Constant(value), line.value)  # type: ignore[arg-type]
        return compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True)
