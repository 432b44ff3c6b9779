"""What surrounds the cards: plates' corners, the cursor, the hand and the logo."""

from ligretto.screen import art
from ligretto.screen.art import GROUND, MUTED, PLATE, RED, WHITE, YELLOW
from ligretto.screen.palette import RGB
from tools.art.lettering import text_height
from tools.art.looks import Look
from tools.art.pen import Picture, nunito, pixels

_NAME = "LIGRETTO!"


def sheets(look: Look) -> dict[int, list[Picture]]:
    side, top, foot = look.ring
    width, height = look.card
    rings, outer = [_ring(look, False), _ring(look, True)], width + 2 * side
    return {
        art.SWATCHES: [Picture(64, 1, colour) for colour in range(len(RGB))],
        art.CORNERS: _corners(look, PLATE) + _corners(look, YELLOW),
        art.RING_SIDES: [
            ring.part(x, top, side, height) for ring in rings for x in (0, side + width)
        ],
        art.RING_TOP: [ring.part(0, 0, outer, top) for ring in rings],
        art.RING_FOOT: [ring.part(0, top + height, outer, foot) for ring in rings],
        art.HAND: [_hand(look)],
        art.ENDS: _ends(look, PLATE) + _ends(look, YELLOW),
        art.LOGO: [_logo(look)],
    }


def _plate(look: Look, height: int, edge_colour: int) -> Picture:
    radius, edge = look.radius, look.edge
    width = 2 * radius + 2
    whole = Picture(width, height, GROUND)
    if look.pixelled:
        return whole.box(edge_colour, (0, 1, width, height - 2))
    whole.box(edge_colour, (0, 0, width, height), radius)
    return whole.box(PLATE, (edge, edge, width - 2 * edge, height - 2 * edge), radius - edge)


def _corners(look: Look, edge_colour: int) -> list[Picture]:
    radius, far = look.radius, look.radius + 2
    whole = _plate(look, radius + far, edge_colour)
    return [whole.part(x, y, radius, radius) for y in (0, far) for x in (0, far)]


def _ends(look: Look, edge_colour: int) -> list[Picture]:
    whole = _plate(look, text_height(look) + 2 * look.edge, edge_colour)
    return [whole.part(x, 0, look.radius, whole.height) for x in (0, look.radius + 2)]


def _ring(look: Look, locked: bool) -> Picture:
    """While the keys are locked it is red, and broken, so that it differs in grey too."""
    side, top, foot = look.ring
    width, height = look.card[0] + 2 * side, look.card[1] + top + foot
    ring, colour = Picture(width, height, GROUND), RED if locked else YELLOW
    if look.pixelled:
        ring.box(colour, (0, 0, width, height)).box(GROUND, (1, 1, width - 2, height - 2))
    else:
        ring.box(colour, (0, 0, width, height - foot + top), top + 1)
        reach, tip = foot + 1, [(0, 0), (1, 0), (0.5, 1)]
        ring.shape(colour, [tip], (width / 2 - reach, height - foot, 2 * reach, foot))
    for at in range(2 * side, height, 3 * side) if locked else ():
        ring.box(GROUND, (0, at, width, side)).box(GROUND, (at, 0, side, top))
    return ring


def _hand(look: Look) -> Picture:
    """The backs of the cards that wait behind the waste."""
    width, height = 3 + 3 * (look.card[0] > 24) - look.pixelled, look.card[1]
    picture = Picture(width, height, GROUND)
    if look.pixelled:
        for y in range(1, height - 1, 2):
            picture.box(MUTED, (1, y, 1, 1))
        return picture
    picture.box(WHITE, (-8, 1, width + 8, height - 2), 4)
    return picture.box(art.PURPLE, (-8, 2, width + 7, height - 4), 3)


def _logo(look: Look) -> Picture:
    picture = Picture(*look.logo, GROUND)
    x = 0.0
    if look.pixelled:
        for at, mask in enumerate(pixels("logo")):
            mask = mask.crop(mask.getbbox())
            picture.stamp(RED + at % 4, mask, int(x), 0)
            x += mask.width + 1
        return picture
    widths = [nunito(100).getlength(letter) + 4 for letter in _NAME]
    for at, letter in enumerate(_NAME):
        width, hop = picture.width * widths[at] / sum(widths), picture.height / 9
        picture.lettering(RED + at % 4, letter, (x, at % 2 * hop, width - 1, picture.height - hop))
        x += width
    return picture
