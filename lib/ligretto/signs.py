"""Little pictures that can stand in any text. Each is a control code, which a screen draws."""

LEFT = "\x01"
RIGHT = "\x02"
UP = "\x03"
DOWN = "\x04"
IN_CENTRE = "\x05"
IN_STACK = "\x06"
TICK = "\x07"
WARNING = "\x08"
STAR = "\x1a"
LOCK = "\x1b"
SYMBOLS = "\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19"  # for each seat, in its colour


def symbol(seat: int) -> str:
    return SYMBOLS[seat : seat + 1]  # a board keeps a letter for ever if it is got by its index


def undrawable(name: str) -> str:
    """The first letter that no screen can draw, nor any packet carry."""
    for letter in name:
        if not (" " <= letter <= "~" or "À" <= letter <= "ÿ") or letter in "×÷":
            return letter
    return ""
