"""Gives local variables and private names the same few short names everywhere."""

from __future__ import annotations

import ast
import builtins
from collections import Counter
from collections.abc import Iterator
from itertools import chain, product
from string import ascii_lowercase, ascii_uppercase

_NAME_FIELDS: dict[type[ast.AST], str] = {
    ast.Name: "id",
    ast.Attribute: "attr",
    ast.FunctionDef: "name",
    ast.ClassDef: "name",
    ast.alias: "name",
    ast.arg: "arg",
}


def shorten_locals(tree: ast.Module, keywords: set[str], keep_arguments: bool) -> None:
    """`keywords` are the arguments that some call passes by name."""
    functions = list(_outermost_functions(tree))
    inside = {id(node) for function in functions for node in ast.walk(function)}
    outer = set(dir(builtins)) | {function.name for function in functions if function in tree.body}
    for node in ast.walk(tree):
        if isinstance(node, ast.alias):
            outer.add((node.asname or node.name).split(".")[0])
        elif isinstance(node, (ast.Global, ast.Nonlocal)):
            outer.update(node.names)
        elif isinstance(node, ast.ExceptHandler) and node.name:
            outer.add(node.name)
        elif isinstance(node, ast.Name) and id(node) not in inside:
            outer.add(node.id)
    for function in functions:
        _shorten(function, outer, keywords, keep_arguments)


def _outermost_functions(node: ast.AST) -> Iterator[ast.FunctionDef]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield child
        else:
            yield from _outermost_functions(child)


def _shorten(function: ast.FunctionDef, outer: set[str], keywords: set[str], keep: bool) -> None:
    """Nested scopes are renamed with their function, one name for one, so nothing is captured."""
    # Decorators and default values are worked out in the scope around the function.
    inside = (node for statement in function.body for node in ast.walk(statement))
    names = [node for node in inside if isinstance(node, ast.Name)]
    arguments = [node for node in ast.walk(function) if isinstance(node, ast.arg)]
    fixed = outer | {each.arg for each in arguments if keep or each.arg in keywords} | {"self"}
    bound = [each.arg for each in arguments]
    bound += [name.id for name in names if isinstance(name.ctx, ast.Store)]
    taken = fixed | set(bound) | {name.id for name in names}
    pairs = map("".join, product(ascii_uppercase, ascii_lowercase))
    free = (name for name in chain(ascii_lowercase, pairs) if name not in taken)
    short = {name: next(free) for name in dict.fromkeys(bound) if name not in fixed}
    for argument in arguments:
        argument.arg = short.get(argument.arg, argument.arg)
    for name in names:
        name.id = short.get(name.id, name.id)


def shorten_private_names(modules: dict[str, ast.Module], slimmed: list[str]) -> None:
    """Rename each name that starts with one underscore and stands in one module only."""
    found = {name: _private_names(tree) for name, tree in modules.items()}
    modules_with = Counter(name for names in found.values() for name in set(names))
    for module in slimmed:
        # A subclass shares its objects with a base from another module, so it needs other names.
        mark = "_" * _inherited_depth(module, modules)
        pairs = map("".join, product(ascii_lowercase, repeat=2))
        free = (f"_{letters}{mark}" for letters in chain(ascii_lowercase, pairs))
        free = (name for name in free if name not in modules_with)
        short = {
            name: next(free) for name in dict.fromkeys(found[module]) if modules_with[name] == 1
        }
        for node in ast.walk(modules[module]):
            if field := _NAME_FIELDS.get(type(node)):
                setattr(node, field, short.get(getattr(node, field), getattr(node, field)))


def _private_names(tree: ast.Module) -> list[str]:
    names = [
        getattr(node, _NAME_FIELDS[type(node)])
        for node in ast.walk(tree)
        if type(node) in _NAME_FIELDS
    ]
    return [name for name in names if name[0] == "_" and name[1:2].isalpha()]


def _inherited_depth(module: str, modules: dict[str, ast.Module]) -> int:
    nodes = list(ast.walk(modules[module]))
    bases = {
        ast.unparse(base) for node in nodes if isinstance(node, ast.ClassDef) for base in node.bases
    }
    return max(
        (
            1 + _inherited_depth(node.module, modules)
            for node in nodes
            if isinstance(node, ast.ImportFrom) and node.module and node.module in modules
            if any(alias.name in bases for alias in node.names)
        ),
        default=0,
    )
