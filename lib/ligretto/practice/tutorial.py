"""Teaches the game on the table itself, by lighting the cards that it speaks of."""

from __future__ import annotations

from ligretto import cues, keys
from ligretto.practice.session import Session
from ligretto.screen import art, signs
from ligretto.staging.words import play_key
from ligretto_core import cards, moves
from ligretto_core.rules import ROW, STACK, WASTE
from ligretto_core.ticks import age

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.screen.prompts import Prompts

# A stack of six, the row, and a hand whose second flip shows the red 3. Each step has one card
# that fits. The rival holds a red 4 to race for, and two 1s, so that the round never jams.
_OURS = "R1 Y9 R4 R5 R6 R7  G6 R2 B8 Y5 G9  B5 G5 B7 Y7 G7 R3"
_RIVALS = "R4 B9 B8 B7 B6 B5 B4 B3 B2 G9  R1 Y1"
_FOR_THE_VARIANT = "B9 G3 R3 Y3 B3 G4 R4 Y4 B4 G5  R7 G7 Y10 B6 R6"
_RIVALS_REACTION_MS = 4000
_ADMIRING_MS = 700


class Tutorial(Session):
    _flipping = False

    def script(self) -> Iterator[None]:
        say, names = self.say, self.handheld.kit.keys.names
        yield from self.deal(_OURS, 6, _RIVALS)
        yield from self.read(say("No turns! Everyone plays at once."))
        yield from self.read(say("This is your stack. Empty it before the others do."), (STACK,))
        yield from self._until_played(1, say("A 1 starts a pile in the centre. Play yours."), STACK)
        if keys.STACK in names:
            moving = say("Piles go up by one. Press the 2's own key.")
        else:
            moving = say("Piles go up by one. Press %s to reach the 2.") % signs.RIGHT
        yield from self._until_played(2, moving, ROW + 1)
        yield from self.read(say("Your stack filled the gap, so it got shorter."), (STACK, ROW + 1))
        yield from self._flip_for_the_three()
        jump = say("Press %s to jump to your hand. Play the 3.") % signs.DOWN
        yield from self._until_played(
            3, jump if keys.DOWN in names else say("Go to the 3 and play it."), WASTE
        )
        yield from self._race(
            say("Quick! Press %s for your stack. Play the 4!") % signs.UP
            if keys.UP in names
            else say("Quick! Play the 4 on your stack!")
        )
        self.table.player.act(moves.PLAY, 1, ROW, 0, self.now)
        yield from self.read(say("Two red piles now. Your card finds the right one."))
        yield from self._until_played(7, say("Empty your stack! A wrong card costs time."))
        self.handheld.cues.give(cues.PILE_DONE, self.now)
        yield from self._score()
        question = say("Would you like to learn the variant too?")
        yield from self.read(question, prompts=((keys.A, say("yes")), (keys.B, say("no"))))
        if self.key == keys.A:
            yield from self._variant()
        legend = self.handheld.kit.legend
        if keys.MENU in names:
            yield from self.read(say("To pause or leave, press %s.") % legend(keys.MENU).upper())
        else:
            yield from self.read(say("To pause or leave, hold %s.") % legend(keys.B).upper())
        yield from self.read(say("That is all. Choose Play, and have fun!"))

    def allows(self, key: str) -> bool:
        """Flips are kept for their own step, so that the card it needs is never passed."""
        view = self.table.player.view
        waste = view.top(0, WASTE)
        at_the_waste = key == keys.WASTE or (key == keys.A and self.screen.controls.cursor == WASTE)
        flips = key == keys.B or (at_the_waste and waste == cards.NO_CARD)
        return not flips or (self._flipping and not view.fits(waste))

    def _ask_for(self, text: str, place: int) -> None:
        """Light the card, and the cell that it will go to."""
        self.tell(text, self._way_to(place), (place,) if place >= 0 else ())
        if place >= 0:
            layout, card = self.screen.layout, self.table.player.view.top(0, place)  # a red one
            x = layout.cells_x + card * layout.cell_pitch
            self.handheld.surface.put(art.CELLS, art.INVITING, x, layout.cells_y)
            self.handheld.surface.show()
        self.listening = True

    def _way_to(self, place: int) -> Prompts:
        """The key to press next, for the card in this place."""
        key = play_key(self.handheld, place)
        if key != keys.A or place in (-1, self.screen.controls.cursor):
            return ((key, self.say("play")),)
        jump = {STACK: keys.UP, WASTE: keys.DOWN}.get(place, keys.RIGHT)
        return ((jump if jump in self.handheld.kit.keys.names else keys.RIGHT, self.say("move")),)

    def _guide_to(self, place: int) -> None:
        if self.key and self._way_to(place) != self.prompts:
            self.advise(self._way_to(place), (place,))

    def _until_played(self, count: int, text: str, place: int = -1) -> Iterator[None]:
        self._ask_for(text, place)
        while self.table.match.round.in_centre(0) < count:
            self._guide_to(place)
            yield
        yield from self._admire()

    def _admire(self) -> Iterator[None]:
        """The screen goes on being drawn, but takes no more keys."""
        self.listening = False
        yield from self.wait(_ADMIRING_MS)

    def _flip_for_the_three(self) -> Iterator[None]:
        round_ = self.table.match.round
        text = self.say("Nothing fits? Flip your hand to find the 3.")
        self.tell(text, ((keys.B, self.say("flip")),), (WASTE,))
        surface, layout = self.handheld.surface, self.screen.layout
        x = layout.card_x[WASTE] + (surface.widths[art.FACES] + 2 - surface.widths[art.CELLS]) // 2
        y = layout.card_y + (surface.heights[art.FACES] - surface.heights[art.CELLS]) // 2
        surface.put(art.CELLS, art.INVITING, x, y)
        surface.show()
        self.listening = self._flipping = True
        while not round_.fits(round_.top(0, WASTE)):
            yield
        self._flipping = False

    def _race(self, call: str) -> Iterator[None]:
        round_, reaction_ms = self.table.match.round, _RIVALS_REACTION_MS
        before = bytes(round_.data)
        yield from self.read(self.say("Pip has the same 4. Only the quicker gets in."), (STACK,))
        while True:
            self._ask_for(call, STACK)
            began = self.now
            while round_.in_centre(0) < 4 and age(self.now, began) < reaction_ms:
                self._guide_to(STACK)
                yield
            lost = self.table.player.act(moves.PLAY, 1, STACK, 0, self.now)
            yield from self._admire()
            if not lost:
                return
            yield from self.read(self.say("Too late, but that costs you nothing. Again!"))
            round_.data[:] = before
            self.table.player.look()
            yield from self.wait(_ADMIRING_MS // 4)
            reaction_ms *= 2

    def _score(self) -> Iterator[None]:
        say, round_ = self.say, self.table.match.round
        yield from self.read(say("Ligretto! An empty stack ends the round."))
        counts = (signs.IN_CENTRE, signs.IN_STACK)
        yield from self.read(say("%sCards played: +1 each. %sLeft in stack: -2 each.") % counts)
        scores = (round_.score(0), round_.score(1))
        yield from self.read(say("You got %d and Pip %d. The first to 99 wins.") % scores)

    def _variant(self) -> Iterator[None]:
        say = self.say
        yield from self.deal(_FOR_THE_VARIANT, 10, _RIVALS, variant=True)
        text = say("A 9 goes on your own 10 of another colour.")
        self.tell(text, ((play_key(self.handheld, STACK), say("play")),), (STACK, ROW + 2))
        self.listening = True
        while self.table.match.round.in_stack(0) == 10:
            yield
        yield from self._admire()
        yield from self.read(say("So does any card that is one lower. See Rules."))
