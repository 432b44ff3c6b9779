"""Draws in a panel's own units, at whatever size the window gives it."""

import math
from collections.abc import Sequence
from functools import lru_cache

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

    def line(self, colour: Colour, start: Point, end: Point, width: float) -> None:
        ends = [(x * self._scale, y * self._scale) for x, y in (start, end)]
        pygame.draw.line(self.surface, colour, ends[0], ends[1], max(1, round(width * self._scale)))

    def paste(self, picture: pygame.Surface, box: pygame.Rect) -> None:
        area = self.pixels(box)
        # Whole pixels first, then a smooth shrink: sharp and even at any size.
        picture = pygame.transform.scale_by(picture, max(1, math.ceil(area.width / picture.width)))
        self.surface.blit(pygame.transform.smoothscale(picture, area.size), area)

    def text(self, colour: str, words: str, centre: Point, size: float, room: int = 320) -> None:
        """One line, made smaller if it is wider than `room`."""
        picture = _lettering(words, colour, size * self._scale, room * self._scale)
        x, y = centre
        self.surface.blit(picture, picture.get_rect(center=(x * self._scale, y * self._scale)))

    def write(self, colour: str, words: str, left: Point, size: float, room: int = 320) -> None:
        """As `text`, but starting at a point."""
        picture = _lettering(words, colour, size * self._scale, room * self._scale)
        x, y = left
        self.surface.blit(picture, picture.get_rect(midleft=(x * self._scale, y * self._scale)))


@lru_cache(maxsize=512)
def _lettering(words: str, colour: str, height: float, room: float) -> pygame.Surface:
    width = pygame.Font(None, max(1, round(height))).size(words)[0]
    height *= min(1, room / max(1, width))
    return pygame.Font(None, max(1, int(height))).render(words, True, colour)
