"""Which of the computer's keys press which of a handheld's. The first of each is printed on it."""

from ligretto.keys import CARD_KEYS, DOWN, LEFT, MENU, RIGHT, UP, A, B

KeySet = dict[str, tuple[str, ...]]

_ARROWS: KeySet = {LEFT: ("left",), RIGHT: ("right",), UP: ("up",), DOWN: ("down",)}
_DIGITS: KeySet = {name: (digit,) for name, digit in zip(CARD_KEYS, "1234567")}

ALONE: KeySet = {
    **_ARROWS,
    **_DIGITS,
    A: ("space", "return", "enter", "a", "x"),
    B: ("b", "z"),
    MENU: ("escape", "m"),
}
LEFT_SIDE: KeySet = {
    **_DIGITS,
    LEFT: ("a",),
    RIGHT: ("d",),
    UP: ("w",),
    DOWN: ("s",),
    A: ("g", "space"),
    B: ("f",),
    MENU: ("q", "escape"),
}
RIGHT_SIDE: KeySet = {
    **_ARROWS,
    **{name: (letter,) for name, letter in zip(CARD_KEYS, "rtyuiop")},
    A: ("l", "return", "enter"),
    B: ("k",),
    MENU: ("m",),
}


def key_sets(players: int) -> list[KeySet]:
    """A keyboard has room for two players. The rest need gamepads."""
    return [ALONE] if players == 1 else [LEFT_SIDE, RIGHT_SIDE] + [{}] * (players - 2)


def legend(key_set: KeySet, name: str) -> str:
    """What to print on a handheld's key. An arrow needs no words."""
    key = key_set.get(name, ("",))[0]
    return "" if key in _ARROWS else {"escape": "Esc"}.get(key, key.title())
