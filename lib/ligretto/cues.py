"""Sound and light for what happens. A tune plays on between passes, so nothing waits for it."""

from __future__ import annotations

from ligretto_core.cards import NO_CARD, colour
from ligretto_core.ticks import later, since

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ligretto.choices import Choices
    from ligretto.kit import Kit

# A cue is a glow's colour, then pairs of hertz and milliseconds. These are a round's.
FLIP = (0, 700, 12)
PLAY = (0x00FF00, 880, 35, 1319, 50)
MISFIT = (0xFF0000, 140, 220)
TOO_LATE = (0xFF8000, 587, 70, 392, 110)
PILE_DONE = (0xFFD000, 1047, 50, 1319, 50, 1568, 50, 2093, 110)
DANGER = (0xFF00FF, 1760, 30, 0, 40, 1760, 30)
_KEY_COLOURS = (0xFF0000, 0xFFB000, 0x00FF00, 0x00C0FF)


class Cues:
    def __init__(self, kit: Kit, choices: Choices) -> None:
        self._choices = choices
        self.playing = False
        self._speaker, self._leds = kit.speaker, kit.lights
        self._cue: tuple[int, ...] = ()
        self._next = self._next_at = 0

    def give(self, cue: tuple[int, ...], now: int) -> None:
        if self._speaker or self._leds:
            self._cue, self.playing = cue, True
            self._next, self._next_at = 1, now

    def light_key(self, place: int, card: int) -> None:
        if self._leds:
            lit = self._choices.lights and card != NO_CARD
            self._leds.show(place, _KEY_COLOURS[colour(card)] if lit else 0)

    def step(self, now: int) -> None:
        if since(now, self._next_at) < 0:
            return
        cue, at = self._cue, self._next
        self.playing = at < len(cue)
        if self._speaker:
            self._speaker.tone(cue[at] if self.playing and self._choices.sound else 0)
        if self._leds and (at == 1 or not self.playing):
            self._leds.glow(cue[0] if self.playing and self._choices.lights else 0)
        if self.playing:
            self._next, self._next_at = at + 2, later(now, cue[at + 1])
