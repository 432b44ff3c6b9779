"""Makes a joined module's tracebacks point into the project.

A .mpy file has one file name. So each function in it is named for the file that it came from, and
its lines count from that file's top: `File "ligretto_core", line 88, in table/races.py`.

    file     = header (4 bytes), count of names, count of constants, names, constants, code
    code     = size and kind, prelude and bytecode, and the code of the functions within it
    prelude  = signature, sizes, name, arguments' names, steps from line to line, cells
"""

from __future__ import annotations

from io import BytesIO
from itertools import zip_longest

_HEADER_BYTES = 4
_MORE = 0x80  # in any byte of a number but its last
_HAS_CHILDREN = 4
_LAST_PLAIN_CONSTANT, _TEXT, _BYTES, _TUPLE = 4, 5, 6, 10

Steps = list[tuple[int, int]]  # each skips so many bytes of code, and so many lines


def with_own_lines(mpy: bytes, firsts: dict[int, str]) -> bytes:
    """`firsts` has each file's name, by the number of the line before its first."""
    stream = BytesIO(mpy[_HEADER_BYTES:])
    name_count, constant_count = _read_number(stream), _read_number(stream)
    names = b"".join(_read_name(stream) for _ in range(name_count))
    constants = b"".join(_read_constant(stream) for _ in range(constant_count))
    for file in firsts.values():
        names += _number(2 * len(file)) + file.encode() + b"\0"
    code = _code(stream, {first: name_count + at for at, first in enumerate(firsts)}, whole=True)
    counts = _number(name_count + len(firsts)) + _number(constant_count)
    return mpy[:_HEADER_BYTES] + counts + names + constants + code


def _code(stream: BytesIO, files: dict[int, int], whole: bool = False) -> bytes:
    size, kind = divmod(_read_number(stream), 8)
    function = _function(BytesIO(stream.read(size)), files, whole)
    code = _number(8 * len(function) + kind) + function
    if kind & _HAS_CHILDREN:
        children = _read_number(stream)
        code += _number(children) + b"".join(_code(stream, files) for _ in range(children))
    return code


def _function(stream: BytesIO, files: dict[int, int], whole: bool) -> bytes:
    signature, sizes = _read_run(stream), _read_run(stream)
    info = BytesIO(stream.read(sum((byte >> 1 & 63) << 6 * at for at, byte in enumerate(sizes))))
    name = _read_number(info)
    arguments = b"".join(_read_run(info) for _ in range(_argument_count(signature)))
    steps = _read_steps(info)
    last_line = 1 + sum(lines for _, lines in steps)
    first = max((first for first in files if first < last_line), default=0)
    if whole:
        steps = []  # the module's own lines are of every file, and so of none
    elif first:
        name, steps = files[first], _sooner(steps, first)
    about = _number(name) + arguments + b"".join(map(_step, steps))
    return signature + _sizes(len(about), [byte & 1 for byte in sizes]) + about + stream.read()


def _argument_count(signature: bytes) -> int:
    """Its bits are xSSSSEAA and then xFSSKAED: A counts arguments, and K those by keyword only."""
    more = list(enumerate(signature[1:]))
    by_place = signature[0] & 3 | sum((byte & 4) << at for at, byte in more)
    return by_place + sum((byte >> 3 & 1) << at for at, byte in more)


def _sizes(info_bytes: int, cell_bits: list[int]) -> bytes:
    """Each byte is xIIIIIIC, with the lowest bits of both sizes first."""
    info_bits = [info_bytes >> at & 63 for at in range(0, info_bytes.bit_length(), 6)]
    *rest, last = (
        2 * info + cells for info, cells in zip_longest(info_bits, cell_bits, fillvalue=0)
    )
    return bytes([byte | _MORE for byte in rest] + [last])


def _read_steps(stream: BytesIO) -> Steps:
    """A step is 0LLBBBBB, or 1LLLBBBB LLLLLLLL."""
    steps = []
    while first := stream.read(1):
        if first[0] & _MORE:
            steps.append((first[0] & 15, (first[0] >> 4 & 7) << 8 | stream.read(1)[0]))
        else:
            steps.append((first[0] & 31, first[0] >> 5))
    return steps


def _step(step: tuple[int, int]) -> bytes:
    code, lines = step
    if lines > 3:
        return bytes([_MORE | lines >> 8 << 4 | code, lines & 255])
    return bytes([lines << 5 | code]) if code or lines else b""


def _sooner(steps: Steps, by_lines: int) -> Steps:
    sooner = []
    for code, lines in steps:
        sooner.append((code, max(0, lines - by_lines)))
        by_lines = max(0, by_lines - lines)
    return sooner


def _read_name(stream: BytesIO) -> bytes:
    size = _read_number(stream)
    built_in = size % 2
    return _number(size) + (b"" if built_in else stream.read(size // 2 + 1))


def _read_constant(stream: BytesIO) -> bytes:
    kind = stream.read(1)
    if kind[0] <= _LAST_PLAIN_CONSTANT:
        return kind
    size = _read_number(stream)
    if kind[0] == _TUPLE:
        return kind + _number(size) + b"".join(_read_constant(stream) for _ in range(size))
    return kind + _number(size) + stream.read(size + 1 if kind[0] in (_TEXT, _BYTES) else size)


def _read_run(stream: BytesIO) -> bytes:
    run = stream.read(1)
    while run[-1] & _MORE:
        run += stream.read(1)
    return run


def _read_number(stream: BytesIO) -> int:
    return sum((byte & 127) << 7 * at for at, byte in enumerate(reversed(_read_run(stream))))


def _number(value: int) -> bytes:
    """Seven bits to a byte, the highest first."""
    high = [value >> at & 127 | _MORE for at in range(7, value.bit_length(), 7)]
    return bytes([*reversed(high), value & 127])
