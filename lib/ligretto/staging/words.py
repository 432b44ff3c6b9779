"""All that a round may have to say. The language file leaves memory, so it is fetched first."""

from __future__ import annotations

from ligretto import keys
from ligretto.languages.names import shown_name
from ligretto.screen import signs
from ligretto.screen.prompts import set_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.handheld import Handheld
    from ligretto.screen.prompts import Prompts, Strokes
    from ligretto.staging.layout import Layout
    from ligretto_core.match import Match

# The kinds of notice. The first three are prompts for keys.
IDLE = 0
GET_READY = 1
ADVICE = 2
WENT_ON = 3
JAM = 4
NO_MOVES = 5
LINK_LOST = 6
PAUSE = 7
MISFIT = 8
NOTHING_IN_HAND = 9
PILE_DONE = 10
JUST_TAKEN = 11
TOO_LATE = 12
LAST_CARDS = 13


def names(handheld: Handheld, match: Match) -> list[str]:
    """Each begins with its seat's symbol."""
    say, seats = handheld.translator(), range(len(match.seats))
    return [signs.symbol(seat) + shown_name(say, match, seat) for seat in seats]


def texts(handheld: Handheld) -> str:
    """A line for each kind from WENT_ON on. Apart, they would take twice the memory."""
    say = handheld.translator()
    lines = (
        say("They went on with bots"),
        say("Jam! Hands shift"),
        say("No more moves"),
        signs.WARNING + say("Link lost..."),
        say("Paused"),
        signs.WARNING + say("That doesn't fit"),
        say("Nothing in hand fits"),
        signs.STAR + say("A pile is finished!"),
        say("Too late!"),
        say("Too late! %s %d ms"),
        say("%s: %d left!"),
    )
    return "\n".join(lines)


def usual_prompts(handheld: Handheld, layout: Layout) -> list[Strokes]:
    say = handheld.translator()
    flip = (keys.B, say("flip"))
    idle = prompt(handheld, layout, ((keys.B, "") if layout.shared else flip,))
    return [idle, prompt(handheld, layout, ((play_key(handheld), say("play")), flip)), ()]


def play_key(handheld: Handheld, place: int = -1) -> str:
    """For a prompt: the key that plays the card in this place, or in any."""
    kit, wanted = handheld.kit, keys.CARD_KEYS[place : place + 1] or (keys.STACK, keys.WASTE)
    if any(key not in kit.keys.names or kit.legend(key) == key for key in wanted):
        return keys.A
    return wanted[0] if place >= 0 else "-".join([kit.legend(key) for key in wanted])


def prompt(handheld: Handheld, layout: Layout, prompts: Prompts) -> Strokes:
    """At the right end of the notice's line."""
    surface = handheld.surface
    strokes, width = set_out(surface, prompts, handheld.kit.legend, layout.line_height)
    left = max(layout.notice_x, surface.width - 2 * surface.gap - 1 - width)
    return [(text, left + x, layout.notice_y + y, font) for text, x, y, font in strokes]
