"""Compiles a program so that its lines cost a Pico's time, with the changes that a check wants."""

import ast
import re
from types import CodeType
from typing import Any

WAIT = "__wait__"  # the built-in that it calls, with milliseconds
_LINE_MS = 0.05  # what a line of Python is taken to cost
_LINES_A_CALL = 2


def compile_timed(
    name: str, source: str, settings: dict[str, Any], rewording: list[str] | None
) -> CodeType:
    tree = ast.parse(source, name)
    for line in tree.body:
        if isinstance(line, ast.Assign) and getattr(line.targets[0], "id", "") in settings:
            value = settings[ast.unparse(line.targets[0])]
            line.value = ast.copy_location(ast.Constant(value), line.value)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.comprehension):
            free = ast.UnaryOp(ast.Not(), _wait(1, node.iter))
            node.ifs.insert(0, ast.copy_location(free, node.iter))
        elif isinstance(node, (ast.stmt, ast.excepthandler)):
            _charge_for_blocks(node)
        elif rewording and isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = re.sub(rewording[0], rewording[1], node.value)
    return compile(tree, name, "exec", dont_inherit=True)


def _charge_for_blocks(node: ast.stmt | ast.excepthandler) -> None:
    """A block pays for all its lines as it begins, which is far quicker than line by line."""
    for part in ("body", "orelse", "finalbody"):
        if block := getattr(node, part, None):
            lines = {each.lineno for each in block if not _is_free(each)}
            if part == "body" and isinstance(node, (ast.For, ast.While)):
                lines.add(node.lineno)
            count = len(lines) + (_LINES_A_CALL if isinstance(node, ast.FunctionDef) else 0)
            payment = ast.copy_location(ast.Expr(_wait(count, block[0])), block[0])
            block.insert(1 if _is_free(block[0]) else 0, payment)  # after a docstring


def _is_free(line: ast.stmt) -> bool:
    is_a_constant = isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)
    return is_a_constant or isinstance(line, (ast.Global, ast.Nonlocal))


def _wait(lines: int, place: ast.AST) -> ast.expr:
    name = ast.copy_location(ast.Name(WAIT, ast.Load()), place)
    ms = ast.copy_location(ast.Constant(lines * _LINE_MS), place)
    return ast.copy_location(ast.Call(name, [ms], []), place)
