"""Works round two ways in which CircuitPython keeps memory that nothing uses."""

from __future__ import annotations

import ast

_INTERNED_BYTES = 10


def spare_short_texts(tree: ast.Module, kept_anyway: set[str]) -> None:
    """A board keeps each short text for ever, as it does names, unless it is written as bytes.

    Those are slow to compile, so a text that is a name too stays as it is.
    """
    _AsBytes(kept_anyway).visit(tree)


def give_it_a_constant(tree: ast.Module) -> None:
    """A module with no object among its constants points just past its table of them.

    The collector then keeps whatever comes to lie there, which may be all of the menus.
    `...` is an object that takes no heap, and in a list the compiler doesn't drop it.
    """
    nodes = list(ast.walk(tree))
    long_texts = (
        node
        for node in nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, (str, bytes))
        if len(node.value) > _INTERNED_BYTES
    )
    if any(isinstance(node, ast.FunctionDef) for node in nodes) and not any(long_texts):
        last_line = max(getattr(node, "lineno", 1) for node in nodes)
        tree.body += ast.increment_lineno(ast.parse("[...]"), last_line).body


class _AsBytes(ast.NodeTransformer):
    def __init__(self, kept_anyway: set[str]) -> None:
        self._kept_anyway = kept_anyway

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        if node.value in self._kept_anyway:
            return node
        if isinstance(node.value, str) and 0 < len(node.value.encode()) <= _INTERNED_BYTES:
            return ast.Call(ast.Attribute(ast.Constant(node.value.encode()), "decode"), [], [])
        return node
