"""Buttons on a panel, each of which answers to the mouse and to a key that it shows."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from ligretto_desktop.window.keyboard import printed_on
from ligretto_desktop.window.pen import Pen

WHITE = "#fffaf0"
GREY = "#9aa3c4"
DARK = "#171a28"
PLATE = "#232840"
YELLOW = "#ffd83c"
GREEN = "#5fdc78"
RED = "#ff7068"
_FACE = "#3d4568"


@dataclass
class Button:
    area: pygame.Rect
    key: str  # its place, as keyboard.py names it, in any case
    label: Callable[[], str]
    action: Callable[[], object]
    lit: Callable[[], bool] = lambda: False

    def draw(self, pen: Pen) -> None:
        area = self.area
        face, ink = (YELLOW, DARK) if self.lit() else (_FACE, WHITE)
        cap = pygame.Rect(area.x + 5, area.centery - 11, 14 + 8 * len(self.key), 22)
        pen.box(face, area, 8)
        pen.box(DARK, cap, 5)
        pen.text(GREY, printed_on(self.key.lower()), cap.center, 19)
        room = area.right - cap.right - 12
        pen.write(ink, self.label(), (cap.right + 8, area.centery + 1), 23, room)
