"""Text that isn't UTF-8, the only encoding that CircuitPython knows."""

from __future__ import annotations

# Where Windows-1252 differs from Latin-1 in a way that matters here: curly quotes.
_WINDOWS = {0x84: 0x201E, 0x91: 0x2018, 0x92: 0x2019, 0x93: 0x201C, 0x94: 0x201D}


def decode_other(data: bytes) -> str:
    """Decode UTF-16, UTF-32 or Windows-1252, with or without a byte order mark."""
    trimmed = data.rstrip(b"\0")
    if b"\0" in trimmed:
        width = 4 if b"\0\0\0" in trimmed else 2
        big = data[0] in (0, 0xFE)
        codes = [
            int.from_bytes(data[at : at + width], "big" if big else "little")
            for at in range(0, len(data), width)
        ]
    else:
        try:
            return trimmed.decode("utf-8").replace("\ufeff", "")
        except UnicodeError:
            codes = [_WINDOWS.get(byte, byte) for byte in trimmed]
    return "".join(
        "?" if 0xD800 <= code <= 0xDFFF or code > 0x10FFFF else chr(code)
        for code in codes
        if code not in (0, 0xFEFF)
    )
