"""What a handheld shows, read from its scene's description. It is all that a person knows."""

from dataclasses import dataclass, field

from ligretto.app import App
from ligretto.pages.menu import Menu
from ligretto.play.round import Round
from ligretto.screen.menus.screen import MenuScreen
from ligretto.screen.round.coach import CoachScreen
from ligretto.screen.round.screen import RoundScreen
from ligretto_core.cards import DECK_SIZE, NO_CARD, colour, number
from ligretto_core.rules import STACK, WASTE


@dataclass
class Glance:
    rows: list[str] = field(default_factory=list)  # a page's words, from heading to prompts
    chosen: str = ""  # the line that the cursor is on
    cards: dict[int, int] = field(default_factory=dict)  # in a round, by place
    piles: bytes = bytes(DECK_SIZE)  # not 0 for each card that the centre shows
    cursor: int = -1
    options: tuple[int, ...] = ()  # the places that a build asks us to choose between

    @property
    def heading(self) -> str:
        return self.rows[0] if self.rows else ""

    @property
    def footer(self) -> str:
        return self.rows[-1] if self.rows else ""

    def says(self, words: str) -> bool:
        return words in " ".join(self.rows)

    def fits(self, place: int) -> bool:
        card = self.cards[place]
        return card != NO_CARD and (number(card) == 1 or self.piles[card - 1] > 0)

    def builds(self) -> list[tuple[int, int]]:
        """In the variant: each place whose card could be built, and where."""
        showing = [(place, card) for place, card in self.cards.items() if card != NO_CARD]
        return [
            (place, onto)
            for place, card in showing
            for onto, base in showing
            if place in (STACK, WASTE) and onto not in (STACK, WASTE)
            if number(base) == number(card) + 1 and colour(base) != colour(card)
        ]


def glance_at(app: App) -> Glance:
    """It never reads the table. While a new screen is being painted, it is blank."""
    scene, screen = app.scene, app.screen
    if isinstance(screen, CoachScreen):
        screen = screen.table
    if app.surface.fresh:
        return Glance()
    if isinstance(scene, Round) and isinstance(screen, RoundScreen):
        shown = scene.describe()
        cards = {place: shown.cards[place] & 0xFF for place in shown.places}
        return Glance([], "", cards, bytes(shown.piles), screen.controls.cursor, shown.options)
    if isinstance(scene, Menu) and isinstance(screen, MenuScreen):
        page, chosen = scene.describe(), screen.listing.chosen()
        lines = [_words(line.text, line.value) for line in page.lines]
        prompts = _words(*(words for _, words in page.prompts))
        rows = [_words(page.heading, page.aside), *lines, prompts]
        return Glance(rows, _words(chosen.text, chosen.value) if chosen else "")
    return Glance()


def _words(*texts: str) -> str:
    """Without signs and symbols."""
    return " ".join("".join(each for each in " ".join(texts) if each >= " ").split())
