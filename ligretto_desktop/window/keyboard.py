"""Which of the computer's keys press which of a handheld's. The first of each is printed on it.

A letter or digit here is a place: the key that has it on an American keyboard. So two players' keys
lie apart on any layout.
"""

import string

import pygame

from ligretto.keys import CARD_KEYS, DOWN, LEFT, MENU, RIGHT, UP, A, B

KeySet = dict[str, tuple[str, ...]]

_SCANCODES = {
    place: getattr(pygame, f"KSCAN_{place.upper()}")
    for place in string.ascii_lowercase + string.digits
}
_PLACES = {scancode: place for place, scancode in _SCANCODES.items()}
# Keyboards for other scripts have the American letters printed on them as well.
_LATIN = [chr(code) for code in range(0x21, 0x250) if chr(code).isprintable()]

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
    return "" if key in _ARROWS else printed_on(key)


def place_of(event: pygame.Event) -> str:
    """The key of a KEYDOWN, as a key set names it. Esc, Space and their like go by their names."""
    name = pygame.key.name(event.key)
    if not hasattr(event, "scancode"):  # made by a program, so it has no place
        return name
    return _PLACES.get(event.scancode, name if len(name) > 1 else "")


def printed_on(place: str) -> str:
    """What the player's own keyboard says there. A digit is there on all, if only with Shift."""
    if place in _SCANCODES and place.isalpha():
        place = _layout().get(_SCANCODES[place], place)
    capital = place.title()
    return {"escape": "Esc"}.get(place, capital if len(capital) == len(place) else place)


def _layout() -> dict[int, str]:
    """The character at each scancode. This wrapper is pygame's only way to ask SDL for that."""
    scancode_of = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    return {scancode_of[ord(character)]: character for character in _LATIN}
