"""The winner's medal, above the totals."""

from __future__ import annotations

from ligretto.screen import art
from ligretto.screen.lettering import font_for, write_centred
from ligretto.screen.menus.screen import MenuScreen
from ligretto.screen.menus.sheet import Picture
from ligretto.screen.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.handheld import Handheld
    from ligretto.pages.menu import Description, Menu
    from ligretto.screen.surface import Surface


class Medal(Picture):
    def __init__(self, handheld: Handheld, surface: Surface, menu: Menu) -> None:
        super().__init__(handheld, surface, menu)
        page = menu.describe()
        self._stage = Stage(surface, *page.picture[1:])
        self._trimmings: Iterator[None] = iter(())
        self.height = surface.heights[art.RAYS] + 1
        if page.heading:
            self.height += surface.heights[art.HEADING] + 2 * surface.gap

    def paint(self, page: Description) -> Iterator[None]:
        surface, self._trimmings = self.surface, self._stage.with_cups()
        font = font_for(surface, page.heading, art.HEADING)
        write_centred(surface, page.heading, surface.heights[art.RAYS] + surface.gap, font)
        return self._stage.medal()

    def touch_up(self, page: Description) -> Iterator[None]:
        for _ in self._trimmings:  # not `yield from`: they go on if this painting is dropped
            yield


class MedalScreen(MenuScreen):
    looks = {"medal": Medal}
