"""Somebody who sees only the screen, acts only by the keys, and now and then has a whim."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ligretto import keys
from ligretto.scenes import HOME, ROUND
from ligretto.settings import TABLES
from ligretto_core.cards import NO_CARD
from ligretto_core.rules import STACK, WASTE
from ligretto_desktop.sim.invariants import Violation
from ligretto_desktop.sim.people.board import Board
from ligretto_desktop.sim.people.glance import Glance
from ligretto_desktop.sim.simulation import Simulation

Doing = Iterator[float]  # yields how many milliseconds to wait
CHOICES = (
    *("pause", "end_round", "leave", "go_on", "change_table", "rematch"),
    *("build", "mash", "double_press", "restart", "walk_away", "go_without", "ladder"),
)
_TAP_MS = 60
_HOLD_MS = 1200
_WALKING_AWAY = 0.003  # the chance of it, at each look at a page
_DULL_MS = 60_000  # after so long with no new card in the centre, they want the round ended


@dataclass
class Mood:
    """What everybody in the room shares."""

    rounds: str = "3"  # as the lobby should show it
    variant: bool = False
    whims: float = 1  # how much likelier than usual they are; 0 when everyone just wants to play
    choices: Counter[str] = field(default_factory=Counter)


class Person:
    def __init__(
        self, simulation: Simulation, board: Board, mood: Mood, restart: Callable[[], None]
    ) -> None:
        self._simulation = simulation
        self._board = board
        self._mood = mood
        self._rng = board.rng
        self._pace_ms = self._rng.uniform(140, 320)  # from one key to the next
        self._doing: Doing | None = None
        self._restart = restart
        self.is_away = False
        self._centre = (b"", 0)  # how it looks, and since when

    def pick_up(self) -> None:
        """The board has been switched on."""
        self._doing = self._attend()
        self._go_on(self._doing)

    def put_down(self) -> None:
        self._doing, self.is_away = None, False

    def _go_on(self, doing: Doing) -> None:
        if doing is self._doing:
            self._simulation.after(next(doing), lambda: self._go_on(doing))

    def _attend(self) -> Doing:
        while True:
            yield self._pace_ms * self._rng.uniform(0.5, 1.5) - _TAP_MS
            while not self._board.keys.idle:  # a slow board has yet to answer the last key
                yield 30
            seen = self._look()
            if self._whim("mash", 0.002 if seen.cards else 0.004):
                yield from self._mash()
            elif seen.rows and self._whim("restart", 0.004):
                self._restart()
            elif seen.rows and self._whim("walk_away", _WALKING_AWAY):
                yield from self._walk_away()
            elif seen.cards:
                yield from self._play(seen)
            elif seen.heading == "Ligretto":
                yield from self._at_the_title()
            elif seen.heading.endswith("seated"):
                yield from self._in_the_lobby(seen)
            elif seen.heading.startswith("Paused"):
                yield from self._in_a_pause()
            elif seen.heading.startswith("Waiting for"):
                yield from self._wait_for_the_others()
            elif seen.footer.startswith(("next round", "see who won", "rematch", "next bot")):
                yield from self._at_the_scores(seen.footer)
            elif seen.footer == "stop waiting":
                yield from self._go_without(self._press(keys.A))
            elif seen.rows and not (seen.says("Waiting...") or seen.says("Looking for")):
                yield from self._press(keys.B)  # we didn't mean to be here

    def _play(self, seen: Glance) -> Doing:
        names = self._board.key_names
        strayed = self._board.app.showing != ROUND  # into the tutorial
        if seen.cards[STACK] == NO_CARD or seen.cursor < 0:
            return
        if seen.piles != self._centre[0]:
            self._centre = (seen.piles, self._simulation.now)
        if strayed or self._is_dull() or self._whim("pause", 0.002):
            yield from self._press(*((keys.MENU,) if keys.MENU in names else (keys.B, _HOLD_MS)))
        elif seen.options:  # we didn't mean to pick a card up
            yield from self._press(keys.A)
        elif self._mood.variant and seen.builds() and self._rng.random() < 0.6:
            yield from self._build(seen, *self._rng.choice(seen.builds()))
        else:
            yield from self._press(next_key(seen, names))

    def _build(self, seen: Glance, place: int, onto: int) -> Doing:
        """From whichever end doesn't fit the centre. The card must land where we chose."""
        ends = [end for end in (place, onto) if not seen.fits(end)]
        if not ends:
            return
        first = self._rng.choice(ends)
        yield from self._press_card(first)
        if self._look().options:
            yield from self._press_card(onto if first == place else place)
        yield 200
        now, card = self._look(), seen.cards[place]
        if now.cards.get(onto) == card:
            self._mood.choices["build"] += 1
        elif now.piles == seen.piles and card in [now.cards.get(at) for _, at in seen.builds()]:
            raise Violation(f"{self._board.name}'s card was built on a place that nobody chose")

    def _press_card(self, place: int) -> Doing:
        """With a look after each key, and only for as long as the cards lie as they did."""
        cards = self._look().cards
        while cards and self._look().cards == cards:
            key = _key_towards(place, self._look().cursor, self._board.key_names)
            yield from self._press(key)
            yield self._pace_ms - _TAP_MS
            if key in (keys.A, keys.CARD_KEYS[place]):
                return

    def _mash(self) -> Doing:
        """It stops at the title, whose settings could take away the language that we read."""
        for _ in range(self._rng.randint(3, 12)):
            if self._board.app.showing == HOME:
                return
            yield from self._press(self._rng.choice(self._board.key_names), 30)
            yield 30

    def _is_dull(self) -> bool:
        return self._simulation.now - self._centre[1] > _DULL_MS

    def _walk_away(self) -> Doing:
        """Sometimes for longer than the others may be held up."""
        self.is_away = True
        yield self._rng.choice((30_000, 30_000, 400_000))
        self.is_away, self._centre = False, (b"", self._simulation.now)

    def _go_without(self, asking: Doing) -> Doing:
        self._mood.choices["go_without"] += 1
        yield from asking
        yield 700
        if self._look().heading == "Without them?":
            yield from self._choose("Yes")

    def _at_the_title(self) -> Doing:
        if self._whim("ladder", 0.05):
            yield from self._choose("Ladder")
            yield from self._press(keys.A)
            return
        table = TABLES[1] if self._whim("change_table", 0.1) else TABLES[0]
        yield from self._set("Table", table)
        yield from self._choose("Play")

    def _in_the_lobby(self, seen: Glance) -> Doing:
        def all_here() -> bool:
            return self._look().heading.endswith(f" {len(self._simulation.devices)} seated")

        if seen.says("Go on without them"):
            yield from self._go_without(self._choose("Go on without them"))
        if seen.says("Waiting..."):
            return
        if seen.heading.startswith("Ladder"):
            yield from self._choose("Start") if self._rng.random() < 0.7 else self._press(keys.B)
            return
        yield from self._linger("seated", self._rng.uniform(3000, 15_000), all_here)
        if not seen.heading.startswith(TABLES[0]) and self._rng.random() < 0.7:
            if self._look().heading.endswith("seated"):
                yield from self._press(keys.B)  # back to the others
            return
        yield from self._choose("Rules")
        if self._rng.random() < 0.5:  # a short stack makes short rounds, and so more endings
            yield from self._set("My stack", str(self._rng.choice((3, 4, 5, 6, 10))))
        yield from self._set("Rounds", self._mood.rounds)
        yield from self._set("Variant", "on" if self._mood.variant else "off")
        if self._look().heading == "Rules":
            yield from self._press(keys.B)
            yield 200
        yield from self._choose("Start", "Yes")
        yield from self._linger("seated", 3000)

    def _in_a_pause(self) -> Doing:
        yield from self._linger("Paused", self._rng.uniform(1000, 6000))
        if not self._look().says("Paused"):
            return
        if self._is_dull():
            yield from self._end_a_dull_round()
        elif self._whim("leave", 0.08):
            yield from self._choose("Leave the table", "Yes")
        elif self._whim("end_round", 0.5 if self._look().says("End the round 1/") else 0.2):
            yield from self._choose("End the round", "Yes")
            yield from self._linger("Paused", 9000)
        else:
            yield from self._choose("Play on")

    def _end_a_dull_round(self) -> Doing:
        """The card that everyone needs may be with someone who has walked away."""
        if not self._look().says("Waiting for"):
            yield from self._choose("End the round", "Yes")
        yield from self._linger("Paused", 12_000)
        if self._look().says("Go on without them"):
            yield from self._go_without(self._choose("Go on without them"))

    def _wait_for_the_others(self) -> Doing:
        patience_ms = self._rng.uniform(1000, 25_000)
        yield from self._linger("Waiting for", patience_ms if self._mood.whims else 15_000)
        if not self._look().says("Waiting for"):
            return
        if self._whim("leave", 0.1):
            yield from self._choose("Leave the table", "Yes")
        else:
            self._mood.choices["go_on"] += 1
            yield from self._choose("Go on with bots", "Yes")
        yield 1000

    def _at_the_scores(self, footer: str) -> Doing:
        self._centre = (b"", self._simulation.now)
        yield from self._linger(footer, self._rng.uniform(800, 3000))
        if self._look().footer != footer:
            return
        over = footer.startswith(("rematch", "next bot"))
        climbed = over and self._board.app.handheld.choices.on_the_ladder()
        if climbed or self._whim("leave", 0.15 if over else 0.02):
            yield from self._press(keys.B)
            yield from self._choose("Yes") if not over else ()
        else:
            self._mood.choices["rematch"] += over
            yield from self._press_a()

    def _whim(self, choice: str, chance: float) -> bool:
        taken = self._rng.random() < chance * self._mood.whims
        self._mood.choices[choice] += taken
        return taken

    def _look(self) -> Glance:
        return self._board.glance()

    def _linger(self, words: str, ms: float, until: Callable[[], bool] = bool) -> Doing:
        """Wait for so long, unless these words leave the screen."""
        while ms > 0 and self._look().says(words) and not until():
            ms -= 400
            yield 400

    def _point_at(self, line: str) -> Doing:
        page = ""
        for _ in range(40):
            while not self._board.app.settled:
                yield 50
            seen = self._look()
            page = page or seen.heading[:3]
            if seen.chosen.startswith(line) or not seen.rows or seen.heading[:3] != page:
                return
            yield from self._press(keys.DOWN if keys.DOWN in self._board.key_names else keys.RIGHT)
            yield 60

    def _choose(self, line: str, answer: str = "") -> Doing:
        yield from self._point_at(line)
        if self._look().chosen.startswith(line):
            yield from self._press_a()
            yield 700
            if answer and self._look().heading.endswith("?"):
                yield from self._choose(answer)

    def _set(self, line: str, value: str) -> Doing:
        for _ in range(10):
            if f"{line} {value}" in self._look().rows:
                return
            yield from self._point_at(line)
            chosen = self._look().chosen
            if not chosen.startswith(line) or chosen == f"{line} {value}":
                return
            yield from self._choose(line)

    def _press_a(self) -> Doing:
        yield from self._press(keys.A)
        if self._whim("double_press", 0.05):
            yield 60
            yield from self._press(keys.A)

    def _press(self, key: str, ms: float = _TAP_MS) -> Doing:
        board, simulation = self._board, self._simulation
        board.keys.press("thumb", key, board.clock(simulation.now))
        simulation.wake(board.index)
        yield ms
        board.keys.release("thumb")
        simulation.wake(board.index)


def next_key(seen: Glance, names: tuple[str, ...]) -> str:
    """Which of these keys leads to the first card that fits, or else flips."""
    place = next((place for place in seen.cards if seen.fits(place)), None)
    return keys.B if place is None else _key_towards(place, seen.cursor, names)


def _key_towards(place: int, cursor: int, names: tuple[str, ...]) -> str:
    if keys.CARD_KEYS[place] in names:
        return keys.CARD_KEYS[place]
    if place == cursor:
        return keys.A
    if place in (STACK, WASTE) and keys.UP in names:
        return keys.UP if place == STACK else keys.DOWN
    return keys.RIGHT
