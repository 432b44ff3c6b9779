"""Draws in a panel's own units, at whatever size the window gives it."""

from __future__ import annotations

from collections.abc import Sequence

import pygame

Colour = pygame.Color | str
Point = tuple[float, float]


class Pen:
    def __init__(self, surface: pygame.Surface, scale: float) -> None:
        self.surface = surface
        self._scale = scale

    def pixels(self, box: pygame.Rect) -> pygame.Rect:
        return pygame.Rect([round(length * self._scale) for length in box])

    def box(self, colour: Colour, box: pygame.Rect, radius: float = 0) -> None:
        pygame.draw.rect(self.surface, colour, self.pixels(box), 0, round(radius * self._scale))

    def shape(self, colour: Colour, corners: Sequence[Point]) -> None:
        points = [(x * self._scale, y * self._scale) for x, y in corners]
        pygame.draw.polygon(self.surface, colour, points)

    def text(self, colour: Colour, words: str, centre: Point, size: float, room: int = 320) -> None:
        """One line, made smaller if it is wider than `room`."""
        height = size * self._scale
        width = pygame.Font(None, max(1, round(height))).size(words)[0]
        height *= min(1, room * self._scale / max(1, width))
        picture = pygame.Font(None, max(1, round(height))).render(words, True, colour)
        x, y = centre
        self.surface.blit(picture, picture.get_rect(center=(x * self._scale, y * self._scale)))
