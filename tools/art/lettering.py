"""The fonts, a picture for each letter. Nunito draws them, or a pixel font on a small screen."""

from string import ascii_lowercase, ascii_uppercase, digits

from PIL import Image, ImageDraw

from ligretto import signs
from ligretto.screen import art
from ligretto.screen.art import GREEN, GROUND, MUTED, PLATE, PLAYERS, RED, WHITE, YELLOW
from tools.art import shapes
from tools.art.looks import Look
from tools.art.pen import Picture, nunito, pixel_font, pixels

Font = dict[str, Picture]
_ASCII = "".join(map(chr, range(32, 127)))
_ACCENTED = "".join(chr(code) for code in range(192, 256) if chr(code) not in "×÷")
_WORDS = ascii_lowercase + ascii_uppercase + digits + "äö .,:!?'-"
# Large letters fill the drive, so these are the ones that headings use. Others fall back on TEXT.
_HEADINGS = ascii_lowercase + "ABCEFHIJKLMNOPRSTVWY" + digits + "äö ,!?-/"
_REDRAWN = "ÄÖV"  # the pixel font's Ä and Ö are as low as small letters
_ARROWS = signs.LEFT + signs.RIGHT + signs.UP + signs.DOWN
_SIGNS = _ARROWS + signs.IN_CENTRE + signs.IN_STACK + signs.TICK + signs.WARNING
_SIGNS += signs.STAR + signs.LOCK
_SIGN_COLOURS = (*[YELLOW] * 4, GREEN, RED, GREEN, YELLOW, YELLOW, MUTED)
_FAINT = 110  # of 255
_BRIGHT_GREEN, _BRIGHT_RED = PLAYERS + 4, PLAYERS + 1


def sheets(look: Look) -> dict[int, Font]:
    text = _text(look, _ASCII + _ACCENTED)
    return {
        art.TEXT: text | _signs(look, text_height(look)),
        art.DIGITS: _font(look, digits + "-", look.digits, WHITE, PLATE, 0.76, 0.04),
        art.GAINS: _font(look, digits + "+", look.text, _BRIGHT_GREEN, PLATE, 0.76, 0.04),
        art.LOSSES: _font(look, digits + "-", look.text, _BRIGHT_RED, PLATE, 0.76, 0.04),
        art.HEADING: _font(look, _HEADINGS, look.heading, WHITE, GROUND, 0.78, 0.2),
        art.NOTE: _font(look, _WORDS + "/()%", look.note, MUTED, GROUND, 0.82, 0.2),
        art.KEYCAP: _keycaps(look),
    }


def text_height(look: Look) -> int:
    return _text(look, " ")[" "].height


def _text(look: Look, letters: str) -> Font:
    return _font(look, letters, look.text, WHITE, PLATE, 0.93, 0.22)


def _font(
    look: Look, letters: str, size: float, ink: int, paper: int, above: float, below: float
) -> Font:
    """`above` and `below` the baseline are shares of the size."""
    font = {}
    for letter in letters:
        if look.pixelled:
            mask = _pixel_letter(letter, below > 0.1)
        else:
            # A number's sign is a true minus.
            drawn = "−" if letter == "-" and below < 0.1 else letter
            mask = _smooth_letter(drawn, size, round(size * above), round(size * below))
        font[letter] = Picture(*mask.size, paper).stamp(ink, mask, 0, 0)
    return font


def _smooth_letter(letter: str, size: float, above: int, below: int) -> Image.Image:
    """Cut to its ink and a pixel of space, since small screens have no room for the font's own."""
    mask, left, right = _inked(letter, size, above, below)
    width = right - left + 1
    if letter in digits:  # all as wide, so that a count covers the one that was there
        width = max(
            box[2] - box[1] for box in (_inked(each, size, above, below) for each in digits)
        )
        width += 1
        left -= (width - 1 - right + left) // 2
    return mask.crop((left, 0, left + width, mask.height))


def _inked(letter: str, size: float, above: int, below: int) -> tuple[Image.Image, int, int]:
    """The letter, and the columns between which it is more than faint."""
    font, width = nunito(size), 3 * round(size)
    over = max(0, int(-font.getbbox(letter, anchor="ls")[1]) - above)
    mask = Image.new("L", (width, over + above + below))
    ImageDraw.Draw(mask).text((round(size), over + above), letter, 255, font, anchor="ls")
    if over and letter in _ACCENTED and letter.isupper():  # it gives way, so its accent is whole
        foot, head = over + above, over + above + int(font.getbbox("E", anchor="ls")[1])
        accent, body = mask.crop((0, 0, width, head)), mask.crop((0, head, width, foot))
        mask.paste(accent, (0, over))
        mask.paste(body.resize((width, foot - head - over)), (0, head + over))
    mask = mask.crop((0, over, width, mask.height))
    ink = mask.point(lambda level: level > _FAINT)
    left, _, right, _ = ink.getbbox() or (0, 0, int(size) // 4, 0)
    if letter == "j":  # its whole hook would leave a gap in the word
        left = max(left, (ink.crop((0, 0, width, above)).getbbox() or (0,))[0] - 1)
    return mask, left, right


def _pixel_letter(letter: str, descends: bool) -> Image.Image:
    """Cut to its own width, and a pixel of space."""
    if letter in _REDRAWN:
        return pixels("letters")[_REDRAWN.index(letter)]
    mask = Image.new("L", (7, 9))
    ImageDraw.Draw(mask).text((0, 0), letter, 255, pixel_font())
    left, _, right, _ = mask.getbbox() or (0, 0, 2, 0)
    return mask.crop((left, 0 if descends else 1, right + 1, 9 if descends else 7))


def _signs(look: Look, height: int) -> Font:
    side = 7 if look.pixelled else round(height * 0.7)
    top, box = (height - side) // 2, (0, (height - side) // 2, side, side)
    font = {sign: Picture(side + 1 + side // 5, height, PLATE) for sign in _SIGNS + signs.SYMBOLS}
    for seat, sign in enumerate(signs.SYMBOLS):
        if look.pixelled:
            font[sign].stamp(shapes.seat_colour(seat), pixels("symbols")[seat], 0, top)
        else:
            shapes.symbol(font[sign], seat, PLATE, box)
    if look.pixelled:
        for sign, colour, mask in zip(_SIGNS, _SIGN_COLOURS, pixels("signs")):
            mask = mask.crop((mask.getbbox()[0], 0, mask.getbbox()[2], 7))  # type: ignore[index]
            font[sign] = Picture(mask.width + 1, height, PLATE).stamp(colour, mask, 0, top)
        return font
    for sign, arrow in zip(_ARROWS, shapes.ARROWS):
        font[sign] = Picture(side, height, PLATE).shape(YELLOW, [arrow], box)
    wide = side * 0.8
    for sign, border, inside in ((signs.IN_CENTRE, WHITE, GREEN), (signs.IN_STACK, RED, GROUND)):
        font[sign] = Picture(side, height, PLATE).box(border, (0, top - 1, wide, side + 2), 2)
        font[sign].box(inside, (1, top, wide - 2, side), 1)
    font[signs.TICK].shape(_BRIGHT_GREEN, [shapes.TICK], box)
    font[signs.WARNING].shape(YELLOW, [shapes.WARNING], box).shape(GROUND, shapes.EXCLAMATION, box)
    font[signs.STAR].shape(YELLOW, [shapes.star(5, 0.24)], box)
    font[signs.LOCK].shape(MUTED, shapes.LOCK, box)
    return font


def _keycaps(look: Look) -> Font:
    letters = ascii_uppercase + digits + "#-"
    if look.pixelled:
        font = _font(look, letters, 0, GROUND, YELLOW, 0, 1)
        font = {letter: each.part(0, 0, each.width, 8) for letter, each in font.items()}
        for sign, mask in zip(_ARROWS, pixels("signs")):
            font[sign] = Picture(8, 8, YELLOW).stamp(GROUND, mask, 0, 1)
        whole = Picture(4, 8, GROUND).box(YELLOW, (1, 0, 2, 8)).box(YELLOW, (0, 1, 4, 6))
        return font | {"(": whole.part(0, 0, 2, 8), ")": whole.part(3, 0, 1, 8)}
    font = _font(look, letters, look.note, GROUND, YELLOW, 0.96, 0.24)
    height, end = font["A"].height, round(look.note / 3)
    for sign, arrow in zip(_ARROWS, shapes.ARROWS):
        side = height - 3
        font[sign] = Picture(side, height, YELLOW).shape(GROUND, [arrow], (0, 1.5, side, side))
    whole = Picture(2 * end + 2, height, GROUND).box(YELLOW, (0, 0, 2 * end + 2, height), end)
    return font | {"(": whole.part(0, 0, end, height), ")": whole.part(end + 2, 0, end, height)}
