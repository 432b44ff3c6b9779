"""From JSON to a Record, naming the first thing that is wrong."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from ligretto_core import cards, rulebook
from ligretto_core.rules import SEATS_MAX, SEATS_MIN, STACK_SIZE
from ligretto_desktop.records.model import (
    FORMAT,
    STACK_MIN,
    Handicap,
    Missed,
    Record,
    RecordedRound,
    RecordError,
)
from ligretto_desktop.records.moves import parse_move
from ligretto_desktop.records.words import plain, quote, suggest

NAME_LENGTH_MAX = 200
TEXT_LENGTH_MAX = 2000
# No record of 4 MB can spell out more than these.
ROUNDS_MAX = 20_000
MOVES_MAX = 1_000_000
_NUMBER_MAX = 1_000_000_000
_KEYS = ("format", "variant", "round_limit", "handicaps", "names", "missed", "rounds")
_OF_CHANGED_RULES = ("target", "rules")
_CARDS = {cards.name(card): card for card in range(cards.DECK_SIZE)}


def check(document: Any) -> Record:
    if not isinstance(document, dict):
        raise RecordError(f'not a record: expected {{"format": 1, ...}}, found {quote(document)}')
    document = by_key(document.items())
    # A later format may have keys that we don't know, so its number is the thing to report.
    if "format" in document and _whole(document["format"], '"format"', 1) != FORMAT:
        raise RecordError(
            f'"format" is {quote(document["format"])}, and this version of Ligretto reads {FORMAT}'
        )
    if "format" not in document and "winners" in document:
        raise RecordError("this is the result of a replay, not a record")
    fields = _fields(document, "the record", _KEYS + _OF_CHANGED_RULES, ("format", "rounds"))
    if _whole(fields.get("rules", 0), '"rules"', 0) != rulebook.CHANGES:
        raise RecordError("it was played by other rules than this game's, so it can't be scored")
    record = Record(
        variant=_truth(fields.get("variant", False), '"variant"'),
        round_limit=_whole(fields.get("round_limit", 0), '"round_limit"', 0),
        target=_whole(fields.get("target", rulebook.USUAL_TARGET), '"target"', 1),
    )
    moves = 0
    for number, round_ in enumerate(_list(fields["rounds"], '"rounds"', ROUNDS_MAX), 1):
        record.rounds.append(_round(round_, f"round {number}", record.seats))
        moves += len(record.rounds[-1].moves)
        if moves > MOVES_MAX:
            raise RecordError(f"too long: a record has at most {MOVES_MAX} moves")
    for seat, name in enumerate(_one_a_seat(fields, "names", record.seats)):
        record.names.append(_text(name, f'"names", seat {seat}', NAME_LENGTH_MAX))
    for seat, handicap in enumerate(_one_a_seat(fields, "handicaps", record.seats)):
        record.handicaps.append(_handicap(handicap, f'"handicaps", seat {seat}'))
    for number, missed in enumerate(_list(fields.get("missed", []), '"missed"', ROUNDS_MAX), 1):
        record.missed.append(_missed(missed, f'"missed", entry {number}', record.seats))
    if [part for _, part in record.in_order() if isinstance(part, Missed)] != record.missed:
        raise RecordError('"missed" must be in order, and "rounds" must have every other round')
    return record


def by_key(pairs: Iterable[tuple[object, Any]]) -> dict[str, Any]:
    """An object, with its keys spelt as ours are."""
    found = {}
    for key, value in pairs:
        name = re.sub("[ -]", "_", plain(str(key)))
        if name in found:
            raise RecordError(f"{quote(name)} is given twice; keep one")
        found[name] = value
    return found


def _round(value: Any, where: str, seats: int) -> RecordedRound:
    fields = _fields(value, where, ("decks", "moves"), ("decks", "moves"))
    decks = _list(fields["decks"], f'{where}, "decks"')
    if seats and len(decks) != seats:
        raise RecordError(f"{where} needs {seats} decks, like round 1, not {len(decks)}")
    if not SEATS_MIN <= len(decks) <= SEATS_MAX:
        raise RecordError(f"{where} needs {SEATS_MIN} to {SEATS_MAX} decks, not {len(decks)}")
    return RecordedRound(
        [_deck(deck, f"{where}, deck {seat}") for seat, deck in enumerate(decks)],
        [
            _move(move, f"{where}, move {index}", len(decks))
            for index, move in enumerate(_list(fields["moves"], f'{where}, "moves"'))
        ],
    )


def _missed(value: Any, where: str, seats: int) -> Missed:
    keys = ("first", "last", "scores")
    fields = _fields(value, where, keys, keys)
    first = _whole(fields["first"], f'{where}, "first"', 1)
    last = _whole(fields["last"], f'{where}, "last"', first)
    scores = _list(fields["scores"], f'{where}, "scores"')
    if not seats or len(scores) != seats:
        raise RecordError(f"{where} needs a score for each of {seats} seats, not {len(scores)}")
    return Missed(first, last, [_whole(each, f"{where}, a score", -_NUMBER_MAX) for each in scores])


def _deck(value: Any, where: str) -> bytes:
    names = re.findall(r"[^\s,;]+", plain(_text(value, where)).upper())
    missing = [name for name in _CARDS if name not in names]
    for name in names:
        if name not in _CARDS:
            hint = f'did you mean "{missing[0]}"?' if len(missing) == 1 else "cards run R1 to B10"
            raise RecordError(f"{where}: {quote(name)} is not a card; {hint}")
    faults = [f"{name} more than once" for name, count in Counter(names).items() if count > 1]
    faults = faults[:3] + [f"no {name}" for name in missing[:3]]
    if faults:
        raise RecordError(
            f"{where} must hold each of the 40 cards once; it has {len(names)}, "
            f"with {', '.join(faults)}"
        )
    return bytes(_CARDS[name] for name in names)


def _move(value: Any, where: str, seats: int) -> str:
    text = _text(value, where)
    try:
        seat = parse_move(text).seat
    except RecordError as error:
        raise RecordError(f"{where}, {quote(text)}: {error}") from None
    if seat >= seats:
        raise RecordError(f"{where}, {quote(text)}: the seats are 0 to {seats - 1}")
    return plain(text)


def _handicap(value: Any, where: str) -> Handicap:
    fields = _fields({} if value is None else value, where, ("stack", "hints"), ())
    stack = _whole(fields.get("stack", STACK_SIZE), f'{where}, "stack"', STACK_MIN, STACK_SIZE)
    return Handicap(stack, _truth(fields.get("hints", False), f'{where}, "hints"'))


def _fields(
    value: Any, where: str, known: tuple[str, ...], needed: tuple[str, ...]
) -> dict[str, Any]:
    """An object's keys and values. A null counts as left out."""
    if not isinstance(value, dict):
        raise RecordError(f"{where} must be an object in {{ }}, not {quote(value)}")
    value = by_key(value.items())
    for key in value:
        if key not in known:
            raise RecordError(f"{where} has an unknown key {quote(key)}; {suggest(key, known)}")
    for key in needed:
        if value.get(key) is None:
            raise RecordError(f'{where} has no "{key}"')
    return {key: each for key, each in value.items() if each is not None}


def _one_a_seat(fields: dict[str, Any], key: str, seats: int) -> list[Any]:
    values = _list(fields.get(key, []), f'"{key}"')
    if values and seats and len(values) != seats:
        raise RecordError(f'"{key}" needs one entry for each of {seats} seats, not {len(values)}')
    if values and not SEATS_MIN <= len(values) <= SEATS_MAX:
        raise RecordError(f'"{key}" needs {SEATS_MIN} to {SEATS_MAX} entries, not {len(values)}')
    return values


def _list(value: Any, where: str, most: int = MOVES_MAX) -> list[Any]:
    if not isinstance(value, list):
        raise RecordError(f"{where} must be a list in [ ], not {quote(value)}")
    if len(value) > most:
        raise RecordError(f"{where} may have at most {most} entries, not {len(value)}")
    return value


def _text(value: Any, where: str, most: int = TEXT_LENGTH_MAX) -> str:
    if not isinstance(value, str):
        raise RecordError(f"{where} must be text in quotes, not {quote(value)}")
    if len(value) > most:
        raise RecordError(f"{where} may have at most {most} letters, not {len(value)}")
    if value.isascii():
        return value
    return json.loads(json.dumps(value))  # joins the two escaped halves of an emoji


def _truth(value: Any, where: str) -> bool:
    word = plain(value if isinstance(value, str) else quote(value))
    if word not in ("true", "false"):
        raise RecordError(f"{where} is {quote(value)}; {suggest(word, ('true', 'false'))}")
    return word == "true"


def _whole(value: Any, where: str, least: int, most: int = _NUMBER_MAX) -> int:
    digits = re.fullmatch(r"([-+]?[0-9]{1,18})(\.0+)?", plain(quote(value).strip('"')))
    if not digits or not least <= int(digits[1]) <= most:
        span = f"from {least} to {most}"
        raise RecordError(f"{where} must be a whole number {span}, not {quote(value)}")
    return int(digits[1])
