"""What a screen shows. It is all that a simulated person knows."""

from dataclasses import dataclass, field

from ligretto.app import App
from ligretto.play.screen import PlayScreen
from ligretto_core.cards import DECK_SIZE, NO_CARD


@dataclass
class Glance:
    rows: list[str] = field(default_factory=list)  # a page's words, from heading to footer
    chosen: str = ""  # the row that the pointer is at
    cards: dict[int, int] = field(default_factory=dict)  # in a round, by place
    piles: bytes = bytes(DECK_SIZE)  # not 0 for each card that the centre shows
    cursor: int = -1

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
        return card != NO_CARD and (card % 10 == 0 or self.piles[card - 1] > 0)


def glance_at(app: App) -> Glance:
    """Reads what the screens have drawn, and never the table. Between two screens it is blank."""
    if app.handheld.surface.fresh:
        return Glance()
    play = app.scene
    if isinstance(play, PlayScreen):
        cards = {place: play.cards[place] & 0xFF for place in play.layout.places}
        return Glance(cards=cards, piles=bytes(play.cells), cursor=play.cursor)
    sheet = getattr(app.scene, "sheet", None)
    if sheet is None:
        return Glance()
    lines = [_words(line.text, line.value) for _, line in sheet.rows]
    footer = _words(*(f"{key.upper()} {words}" for key, words in sheet.footer))
    chosen = lines[sheet.chosen] if sheet.chosen >= 0 else ""
    return Glance([_words(*sheet.heading), *lines, footer], chosen)


def _words(*texts: str) -> str:
    """Without signs and symbols."""
    return " ".join("".join(each for each in " ".join(texts) if each >= " ").split())
