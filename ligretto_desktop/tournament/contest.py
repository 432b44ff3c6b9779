"""Enters the bots, rotates their seats and keeps their scores."""

import difflib
import hashlib
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from ligretto_core.chance import Chance
from ligretto_core.levels import FILE_LEVEL, LEVELS
from ligretto_desktop.errors import UserError
from ligretto_desktop.tournament.bot_process import BotProcess
from ligretto_desktop.tournament.rounds import SeatedBot, deal, play_round


@dataclass
class Entrant:
    name: str
    level: int
    path: str | None
    scores: list[int] = field(default_factory=list)
    stops: int = 0  # the rounds that it ended by emptying its stack
    mistakes: list[str] = field(default_factory=list)


def enter(words: Sequence[str]) -> list[Entrant]:
    """Each word is a level or a file. A name that is taken gets a number."""
    entrants: list[Entrant] = []
    for word in words:
        entrant = _entrant(word)
        stem, copy = entrant.name, 1
        while any(other.name == entrant.name for other in entrants):
            copy += 1
            entrant.name = f"{stem}#{copy}"
        entrants.append(entrant)
    return entrants


def _entrant(word: str) -> Entrant:
    level = word.strip().lower()
    if level in LEVELS:
        return Entrant(level, LEVELS.index(level) + 1, None)
    path = Path(word)
    if path.is_file():
        return Entrant(path.stem, FILE_LEVEL, word)
    files = [str(each) for each in path.parent.glob("*.py")]
    nearest = difflib.get_close_matches(word, [*LEVELS, *files], 1)
    hint = f"Did you mean {nearest[0]}?" if nearest else f"The levels are {', '.join(LEVELS)}."
    raise UserError(f'"{word}" is neither a level nor a file. {hint}')


def chance_for(*parts: object) -> Chance:
    return Chance(hashlib.sha256(repr(parts).encode()).digest())


def hold(
    entrants: Sequence[Entrant],
    rounds: int,
    seed: int,
    variant: bool = False,
    on_round: Callable[[int], None] = lambda done: None,
    on_mistake: Callable[[str], None] = lambda message: None,
) -> None:
    """Play the rounds, and fill in each entrant's results."""
    seats = len(entrants)

    def start(entrant: Entrant, path: str) -> BotProcess:
        def report(message: str) -> None:
            entrant.mistakes.append(message)
            on_mistake(message)

        process = BotProcess(path, seats, variant, f"{seed} {entrants.index(entrant)}", report)
        cleanup.callback(process.close)
        process.wait_until_loaded()
        return process

    with ExitStack() as cleanup:
        choices = [start(each, each.path).choose if each.path else None for each in entrants]
        for number in range(rounds):
            cards = deal(seats, variant, chance_for(seed, number))
            bots = [
                SeatedBot((at + number) % seats, each.level, chance_for(seed, number, at), choose)
                for at, (each, choose) in enumerate(zip(entrants, choices))
            ]
            play_round(cards, sorted(bots, key=lambda bot: bot.seat))
            for entrant, bot in zip(entrants, bots):
                entrant.scores.append(cards.score(bot.seat))
                entrant.stops += cards.stopper() == bot.seat
            on_round(number + 1)
