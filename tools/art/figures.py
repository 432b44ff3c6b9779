"""The winner's stage, as rectangles: a picture of each would not fit on a Pico W's drive."""

from collections.abc import Callable
from itertools import groupby
from math import atan2, hypot, tau

from PIL import Image

from ligretto.screen import art
from ligretto.screen.art import GROUND, WHITE
from ligretto_core.rules import SEATS_MAX
from tools.art import shapes
from tools.art.looks import Look
from tools.art.pen import Picture, pixels, rgb

Figure = list[tuple[int, int, int, int]]  # left and top from the middle, width, height
_RAYS = 14
_SPARKLES = ((49, -6), (56, 0), (50, 6))  # from the middle, on either side


def sheets(look: Look) -> dict[int, list[Figure]]:
    rim = look.medal / 2
    inside = rim - max(1, look.medal // 16)
    return {
        art.RAYS: _rays(look),
        art.MEDAL: [_disc(rim), _disc(inside)],
        art.EMBLEMS: [_emblem(look, seat) for seat in range(SEATS_MAX)],
        art.CUP: [_cup(look)],
    }


def _boxes(width: int, height: int, covered: Callable[[int, int], bool], grain: int = 1) -> Figure:
    """Runs along each row, joined with equal runs of the row above."""
    boxes: Figure = []
    for y in range(-(height // 2), height - height // 2 - grain + 1, grain):
        for lit, run in groupby(range(-(width // 2), width - width // 2), lambda x: covered(x, y)):  # noqa: B023
            columns = list(run)
            above = [b for b in boxes if (b[0], b[2], b[1] + b[3]) == (columns[0], len(columns), y)]
            if lit and above:
                boxes[boxes.index(above[0])] = (*above[0][:3], above[0][3] + grain)
            elif lit:
                boxes.append((columns[0], y, len(columns), grain))
    return boxes


def _traced(picture: Picture) -> Figure:
    image, ground = picture.image().convert("L"), sum(rgb(GROUND)) // 3
    left, top = picture.width // 2, picture.height // 2
    levels = image.tobytes()
    half = (ground + max(levels)) / 2
    return _boxes(*picture.size, lambda x, y: levels[(y + top) * picture.width + x + left] > half)


def _disc(radius: float) -> Figure:
    side = round(2 * radius)
    middle = 0.5 * (side % 2 == 0)
    return _boxes(side, side, lambda x, y: hypot(x + middle, y + middle) < radius)


def _enlarged(mask: Image.Image, times: int) -> Figure:
    mask = mask.resize((mask.width * times, mask.height * times), Image.Resampling.NEAREST)
    return _traced(Picture(*mask.size, GROUND).stamp(WHITE, mask, 0, 0))


def _emblem(look: Look, seat: int) -> Figure:
    side = round(look.medal * 0.56)
    lift = side // 10 * (seat % 4 == 1)  # a triangle looks central when it is a little high
    figure = _traced(shapes.symbol(Picture(side, side, GROUND), seat, GROUND, (0, 0, side, side)))
    return [(x, y - lift, width, height) for x, y, width, height in figure]


def _cup(look: Look) -> Figure:
    if look.pixelled:
        return _enlarged(pixels("cup")[0], 1)
    side = round(look.medal * 0.6)
    return _traced(Picture(side, side, GROUND).shape(WHITE, shapes.CUP, (0, 0, side, side)))


def _in_a_sparkle(x: int, y: int) -> bool:
    return (abs(x) + 1) * (abs(y) + 1) <= 4


def _rays(look: Look) -> list[Figure]:
    """They leave out the medal, so they can come afterwards."""

    def covered(x: int, y: int) -> bool:
        clear = hypot(x, y) > look.medal // 2 + 3
        if look.pixelled:  # in one bit, nothing would show in front of a ray
            return any(_in_a_sparkle(abs(x) - across, y - down) for across, down in _SPARKLES)
        return clear and atan2(y + 1, x + 0.5) / tau * _RAYS % 1 < 0.5

    boxes = _boxes(*look.stage, covered, 1 + (look.medal > 60))
    boxes.sort(key=lambda box: hypot(box[0] + box[2] / 2, box[1] + box[3] / 2))
    each = -(-len(boxes) // art.RAY_RINGS)
    return [boxes[at * each : (at + 1) * each] for at in range(art.RAY_RINGS)]
