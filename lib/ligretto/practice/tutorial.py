"""Teaches the game by playing one short, rigged round."""

from __future__ import annotations

from ligretto import cues, keys
from ligretto.practice.session import Session
from ligretto_core import cards, moves
from ligretto_core.rules import STACK, WASTE
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# A stack of six, the row, and a hand whose second flip shows the red 3. Each step has one card
# that fits. The rival holds a red 4 to race for, and a 1 so that the round never jams.
_OURS = "R1 Y9 R4 R5 R6 R7  G6 R2 B8 Y5 G9  B5 G5 B7 Y7 G7 R3"
_RIVALS = "R4 B9 B8 B7 B6 B5 B4 B3 B2 G9  Y1"
_FOR_THE_VARIANT = "B9 G3 R3 Y3 B3 G4 R4 Y4 B4 G5  R7 G7 Y10 B6 R6"
_RIVALS_REACTION_MS = 4000
_ADMIRING_MS = 900
_FIRST_LOOK_MS = 3000


class Tutorial(Session):
    _flipping = False

    def script(self) -> Iterator[None]:
        say = self.say
        self.deal(_OURS, 6, _RIVALS)
        yield from self.read(say("Ligretto is a race. There are no turns: everyone plays at once."))
        self.play(say("< YOUR STACK"))
        yield from self._admire(_FIRST_LOOK_MS)
        yield from self.read(say("Your Ligretto stack is on the left. Empty it to end the round."))
        yield from self.read(say("Any 1 starts a pile in the centre. Play yours with A."))
        yield from self._until_played(1, say("PRESS A"))
        yield from self.read(
            say("A pile goes up in one colour, or shape. Move to the 2 in your row.")
        )
        yield from self._until_played(2, say("PLAY THE 2"))
        yield from self.read(say("Your stack filled the gap in the row, so it got shorter."))
        yield from self.read(say("Nothing fits? B flips your hand, on the right. Find the 3."))
        yield from self._flip_and_play()
        yield from self.read(say("Your rival has the same 4 as you. Only the quicker gets in!"))
        yield from self._race()
        yield from self.read(say("A wrong card locks the keys a moment. Now empty your stack!"))
        yield from self._until_played(7, say("GO GO GO!"))
        self.handheld.cues.give(cues.STOP, self.now)
        yield from self._score()
        yield from self.read(say("Would you like to learn the variant too?"), say("A yes  B no"))
        if self.key == keys.A:
            yield from self._variant()
        yield from self.read(say("That is all. Choose Play, and have fun!"))

    def allows(self, key: str) -> bool:
        """Flips are kept for their own step, so that the card it needs is never passed."""
        view = self.table.player.view
        waste = view.top(0, WASTE)
        on_the_back = (
            waste == cards.NO_CARD and self.screen and self.screen.controls.cursor == WASTE
        )
        flips = key == keys.B or (key == keys.A and on_the_back)
        flips = flips or (key == keys.WASTE and waste == cards.NO_CARD)
        return not flips or (self._flipping and not view.fits(waste))

    def _wait(self, ms: int) -> Iterator[None]:
        began = self.now
        while age(self.now, began) < ms:
            yield

    def _until_played(self, count: int, advice: str) -> Iterator[None]:
        self.play(advice)
        while self.table.match.round.in_centre(0) < count:
            yield
        yield from self._admire()

    def _admire(self, ms: int = _ADMIRING_MS) -> Iterator[None]:
        """The screen goes on being drawn, but takes no more keys."""
        self.listening = False
        yield from self._wait(ms)
        self.listening = True

    def _flip_and_play(self) -> Iterator[None]:
        screen, round_ = self.play(self.say("PRESS B")), self.table.match.round
        self._flipping = True
        while not round_.fits(round_.top(0, WASTE)):
            yield
        self._flipping = False
        screen.advise(self.say("PLAY THE 3"))
        while round_.in_centre(0) < 3:
            yield
        yield from self._admire()

    def _race(self) -> Iterator[None]:
        round_, reaction_ms = self.table.match.round, _RIVALS_REACTION_MS
        before = bytes(round_.data)
        while True:
            self.play(self.say("NOW THE 4!"))
            began = self.now
            while round_.in_centre(0) < 4 and age(self.now, began) < reaction_ms:
                yield
            lost = self.table.player.act(moves.PLAY, 1, STACK, 0, self.now)
            yield from self._admire()
            if not lost:
                return
            yield from self.read(
                self.say("Too late! You keep the card and lose nothing. Try again.")
            )
            round_.data[:] = before
            reaction_ms *= 2

    def _score(self) -> Iterator[None]:
        say, round_ = self.say, self.table.match.round
        yield from self.read(say("Ligretto stop! An empty stack ends the round for everyone."))
        yield from self.read(
            say("Each of your cards in the centre is +1. Each left in your stack is -2.")
        )
        scores = (round_.score(0), round_.score(1))
        yield from self.read(say("You scored %d and your rival %d. The first to 99 wins.") % scores)

    def _variant(self) -> Iterator[None]:
        say = self.say
        self.deal(_FOR_THE_VARIANT, 10, _RIVALS, variant=True)
        yield from self.read(
            say("In the variant, a stack or hand card may go onto your own row...")
        )
        yield from self.read(say("...on a card one higher and of another colour. Try it with A."))
        self.play(say("PUT 9 ON 10"))
        while self.table.match.round.in_stack(0) == 10:
            yield
        yield from self._admire()
        yield from self.read(say("Switch the variant on in the lobby, before you start."))
