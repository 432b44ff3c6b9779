"""The cards: a player's own, and the small ones of the centre."""

from ligretto.screen import art
from ligretto.screen.art import FAINT, GROUND, PLATE, RED, WHITE, YELLOW
from ligretto_core.cards import DECK_SIZE, colour, number
from ligretto_core.rules import SEATS_MAX
from tools.art import shapes
from tools.art.looks import Look
from tools.art.pen import Picture, pixels

Box = tuple[int, int, int, int]
_EDGE_ROOM = 2  # beside a cell's card, for a second pile
_FOOT = 12


def sheets(look: Look) -> dict[int, list[Picture]]:
    own, cell = (_pixelled_own, _pixelled_cell) if look.pixelled else (_own, _cell)
    (width, height), cells = look.cell, [cell(look, card) for card in range(DECK_SIZE)]
    foot = _FOOT * _has_a_foot(width, height)
    with_feet = cells[::10] + [_owned(look, seat) for seat in range(SEATS_MAX)] if foot else []
    small = max(8, look.card[1] // 4)
    return {
        art.FACES: [own(look, 10 * suit, False) for suit in range(4)] + [_dark(look)],
        art.NUMERALS: [own(look, card, True) for card in range(DECK_SIZE)],
        art.DEPTHS: [_depth(look, cards) for cards in range(2, 11)],
        art.CELLS: _other_cells(look),
        art.CELL_CARDS: [each.part(0, 0, width, height - foot) for each in cells],
        art.SECOND_PILE: [_second_pile(look)],
        art.FEET: [each.part(0, height - foot, width, foot) for each in with_feet],
        art.SUITS: [_suit(look, suit, min(14, look.cell[1] - 4), "suits") for suit in range(4)],
        art.DARK_SUITS: [_suit(look, suit, small, "small_suits") for suit in range(4)],
    }


def _has_a_foot(width: int, height: int) -> bool:
    """Whether there is room for a suit under the number."""
    return height > max(20, 1.3 * width)


def _ink(card: int) -> int:
    return GROUND if RED + colour(card) == YELLOW else WHITE


def _blank(picture: Picture, width: int, paper: int, border: int) -> Picture:
    radius, line = width / 6, 1 + (width > 24) / 2
    picture.box(border, (0, 0, width, picture.height), radius)
    inside = (line, line, width - 2 * line, picture.height - 2 * line)
    return picture.box(paper, inside, radius - line)


def _face(picture: Picture, width: int, card: int, numeral: bool, side_inset: int) -> Box:
    """Returns the part that has the number, or would have it."""
    height, suit = picture.height, shapes.SUITS[colour(card)]
    inset = min(side_inset, art.NUMERAL_TOP)
    # On the smallest cards, a white edge would run into the number and hide the colour.
    _blank(picture, width, RED + colour(card), WHITE if width > 12 else RED + colour(card))
    tall = height - 2 * inset
    if _has_a_foot(width, height):
        tall, side = round(height * 0.42), round(height * 0.3)
        place = ((width - side) / 2, height - side - height // 10, side, side)
        picture.shape(_ink(card), suit, place)
    elif height > 24:
        tall, side = height // 2, height // 4
        picture.shape(_ink(card), suit, ((width - side) / 2, height - side - 3, side, side))
    margin = 1 + (height > 40) if tall > 11 or not _has_a_foot(width, height) else 0.5
    foot = 0.5 if width > 12 else 1.5
    if numeral:
        room = (side_inset, inset + margin, width - 2 * side_inset, tall - margin - foot)
        picture.lettering(_ink(card), str(number(card)), room)
    return side_inset, inset, width - 2 * side_inset, tall


def _own(look: Look, card: int, numeral: bool) -> Picture:
    """The whole face without its number, or only the part with it."""
    picture = Picture(*look.card, GROUND)
    numbered = _face(picture, look.card[0], card, numeral, 2 + (look.card[0] > 24))
    return picture.part(*numbered) if numeral else picture


def _cell(look: Look, card: int) -> Picture:
    picture, inset = Picture(*look.cell, PLATE), 1 + (look.cell[0] > 16) + _has_a_foot(*look.cell)
    _face(picture, look.cell[0] - _EDGE_ROOM, card, True, inset)
    return picture


def _pixelled_blank(picture: Picture, width: int, paper: int) -> Picture:
    picture.box(paper, (1, 0, width - 2, picture.height))
    return picture.box(paper, (0, 1, width, picture.height - 2))


def _pixelled_own(look: Look, card: int, numeral: bool) -> Picture:
    picture = _pixelled_blank(Picture(*look.card, GROUND), look.card[0], RED + colour(card))
    picture.stamp(GROUND, pixels("small_suits")[colour(card)], 8, 9)
    if numeral:  # a narrow number keeps clear of the suit
        shape = pixels("numerals")[number(card) - 1]
        picture.stamp(GROUND, shape.crop(shape.getbbox()), 1, 1)
    return picture


def _pixelled_cell(look: Look, card: int) -> Picture:
    picture = _pixelled_blank(Picture(*look.cell, PLATE), 9, RED + colour(card))
    return picture.stamp(GROUND, pixels("digits")[number(card)], 1, 1)


def _dark(look: Look) -> Picture:
    picture, (width, height) = Picture(*look.card, GROUND), look.card
    if look.pixelled:
        return _pixelled_blank(picture, width, FAINT).box(PLATE, (1, 1, width - 2, height - 2))
    return _blank(picture, width, PLATE, FAINT)


def _depth(look: Look, cards: int) -> Picture:
    """A small number, for one of a card's corners."""
    if look.pixelled:
        return Picture(5, 7, WHITE).stamp(GROUND, pixels("depths")[cards - 2], 0, 1)
    width, height = round(look.card[0] * 0.38), round(look.text * 0.85)
    room = (0.5, 2, width - 2, height - 2.5)
    return Picture(width, height, GROUND).lettering(WHITE, str(cards), room)


def _other_cells(look: Look) -> list[Picture]:
    empty, finished, inviting = (Picture(*look.cell, PLATE) for _ in range(3))
    width, height = look.cell[0] - _EDGE_ROOM, look.cell[1]
    if look.pixelled:
        empty.box(FAINT, (4, 4, 1, 1))
        finished.stamp(YELLOW, pixels("signs")[8], 1, 1)
        _pixelled_blank(inviting, width, YELLOW).box(PLATE, (1, 1, 7, 7))
    else:
        empty.box(FAINT, (width / 2 - 1.5, height / 2 - 1.5, 3, 3), 1.5)
        side = min(width, height) - 4
        _blank(finished, width, GROUND, YELLOW)
        place = ((width - side) / 2, (height - side) / 2 + 0.5, side, side)
        finished.shape(YELLOW, [shapes.star(5, 0.23)], place)
        _blank(inviting, width, GROUND, YELLOW)
    return [empty, finished, inviting]


def _second_pile(look: Look) -> Picture:
    height = look.cell[1]
    picture = Picture(_EDGE_ROOM, height, PLATE)
    return picture.box(WHITE, (1, 1, 1, height - 2) if look.pixelled else (0.5, 2, 1.5, height - 4))


def _owned(look: Look, seat: int) -> Picture:
    """A dark cell, whose foot has the symbol of whoever played it."""
    width, height = look.cell[0] - _EDGE_ROOM, look.cell[1]
    picture = _blank(Picture(*look.cell, PLATE), width, GROUND, WHITE)
    return shapes.symbol(picture, seat, GROUND, ((width - 9) / 2, height - 11, 9, 9))


def _suit(look: Look, suit: int, side: int, drawing: str) -> Picture:
    if look.pixelled:
        mask = pixels(drawing)[suit]
        return Picture(*mask.size, PLATE).stamp(RED + suit, mask, 0, 0)
    return Picture(side, side, PLATE).shape(RED + suit, shapes.SUITS[suit], (0, 0, side, side))
