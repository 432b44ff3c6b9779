"""The player's name, picked from a grid of letters or typed on a keyboard."""

from __future__ import annotations

from ligretto import keys
from ligretto.menus.page import Page
from ligretto.screen import art, signs
from ligretto.screen.plates import plate
from ligretto.screen.prompts import font_for
from ligretto.screen.signs import undrawable
from ligretto_core.profile import NAME_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.menus.trail import Trail
    from ligretto.screen.prompts import Prompts

_GRID = signs.TICK + "ABCDEFGHIJKLMNOPQRSTUVWXYZÅÄÖØÉÈÇÜÑÁ-0123456789"
_COLUMNS = 12
_ROWS = 4


def _letter(cell: int) -> str:
    return _GRID[cell : cell + 1]  # a board would keep `_GRID[cell]` for ever, as a name


class Name(Page):
    def __init__(self, menus: Trail) -> None:
        super().__init__(menus)
        surface = self.surface
        self.name, self.cell = self.choices.name[:NAME_BYTES], 0
        self._refused = ""  # why a letter was, until A or B is pressed
        self._shown_name: str | None = None
        self._shown_cell = -1
        self._line = surface.text_height + 2 * surface.edge
        self._tall = surface.height >= 10 * surface.text_height
        self._field_y = (surface.heights[art.HEADING] + 6 * surface.gap + 1) * self._tall
        self._top = (
            self._field_y
            + self._line
            + (4 * surface.gap * self._tall or surface.gap)
            - (not surface.gap)
        )
        self.art_height = surface.height - surface.heights[art.KEYCAP] - 4 * surface.gap - 2
        self._width = (surface.width - 4 * surface.gap) // _COLUMNS
        self._height = min((self.art_height - self._top) // _ROWS, 2 * surface.text_height)
        self._left = (surface.width - _COLUMNS * self._width) // 2
        self._take_text(True)

    def close(self) -> None:
        self._take_text(False)

    def heading(self) -> tuple[str, str]:
        return (self.say("Your name?"), "")

    def paint(self) -> Iterator[None]:
        surface, question = self.surface, self.heading()[0]
        self._shown_name, self._shown_cell = None, -1
        if self._tall:
            font = font_for(surface, question, art.HEADING)
            x = (surface.width - surface.measure(question, font)) // 2
            surface.write(question, x, 3 * surface.gap + 1, font)
        plate(surface, self._left, self._top, _COLUMNS * self._width, _ROWS * self._height)
        for cell in range(len(_GRID)):
            self._paint_cell(cell, False)
            if cell % _COLUMNS == _COLUMNS - 1:
                yield

    def touch_up(self) -> bool:
        was = self._shown_cell
        if was != self.cell:
            self._shown_cell = -1 if was >= 0 else self.cell
            self._paint_cell(was if was >= 0 else self.cell, was < 0)
            return True
        if self._shown_name != self.name:
            self._shown_name = self.name
            self._paint_field()
            return True
        return False

    def footer(self) -> Prompts:
        say = self.say
        if self._refused:
            return (("", self._refused),)
        if self.cell:
            return ((keys.A, say("take")), (keys.B, say("rub out")))
        if self.name:
            return ((keys.A, say("done")), (keys.B, say("rub out")))
        return ((keys.A, say("skip")),)

    def press(self, key: str) -> None:
        steps = {keys.RIGHT: 1, keys.LEFT: -1, keys.DOWN: _COLUMNS, keys.UP: -_COLUMNS}
        if key in (keys.A, keys.B):
            self._refused = ""
        if key in steps:
            self.cell = (self.cell + steps[key]) % len(_GRID)
        elif key == keys.B and self.name:
            self.name = self.name[:-1]
        elif key == keys.B:
            self.back()
        elif key == keys.A and self.cell:
            letter = _letter(self.cell)
            small = letter >= "A" and self.name and self.name[-1] != "-"
            self._add(chr(ord(letter) + 32) if small else letter)  # a board's `lower` is ASCII's
        elif key in (keys.A, keys.MENU) or (key == keys.TYPED + " " and not self.name):
            self.choose("name", self.name.strip())
            self.back()
        elif key.startswith(keys.TYPED):
            self._add(key[len(keys.TYPED) :].replace("’", "'"))

    def _add(self, letters: str) -> None:
        if undrawable(letters):
            self._refused = self.say("No screen has that letter")
        elif len(self.name + letters) > NAME_BYTES:
            self._refused = self.say("Eight letters at most")
        else:
            self.name += letters

    def _take_text(self, wanted: bool) -> None:
        source = self.handheld.kit.keys
        if hasattr(source, "take_text"):
            source.take_text(wanted)

    def _paint_cell(self, cell: int, chosen: bool) -> None:
        surface, width, height, letter = self.surface, self._width, self._height, _letter(cell)
        x, y = self._left + cell % _COLUMNS * width, self._top + cell // _COLUMNS * height
        if chosen or self._shown_name is not None:
            for at in range(2):
                colour, edge = art.YELLOW if chosen else art.PLATE, surface.edge
                surface.fill(x, y + at * (height - edge), width, edge, colour)
                surface.fill(x + at * (width - edge), y, edge, height, colour)
        if not chosen:
            top = y + (height - surface.text_height + 1) // 2
            surface.write(letter, x + (width + 1 - surface.measure(letter)) // 2, top)

    def _paint_field(self) -> None:
        surface, y = self.surface, self._field_y
        text = self.name + "_" * (len(self.name) < NAME_BYTES)
        if not self._tall:
            text = self.heading()[0] + " " + text
        width = surface.width * 2 // 3 if self._tall else _COLUMNS * self._width
        surface.fill(0, y, surface.width, self._line - 1, art.GROUND)
        plate(surface, (surface.width - width) // 2, y, width, self._line - (not surface.gap))
        surface.write(text, (surface.width - surface.measure(text)) // 2, y + surface.edge)


class Greeting(Name):
    """The same, asked once, before the first title."""

    def back(self) -> None:
        self.choose("greeted", True)
