"""A replayed match as a table for people."""

from ligretto_core.rules import STACK_SIZE
from ligretto_desktop.errors import printable
from ligretto_desktop.records.model import Record
from ligretto_desktop.records.replaying import MatchResult

_REFUSALS_LISTED = 8


def report(record: Record, match: MatchResult) -> str:
    if not match.rounds:
        return "The record has no rounds."
    names = [seat_name(record, seat) for seat in range(record.seats)]
    width = max(map(len, names))
    lines = [_options(record, names)]
    totals = [0] * record.seats
    last_scored = max((n for n, round_ in enumerate(match.rounds, 1) if round_.over), default=0)
    for number, round_ in enumerate(match.rounds, 1):
        if match.winners and number > last_scored:
            lines += ["", f"Round {number}: not played, as the match had ended"]
            continue
        if not round_.over:
            ending = "unfinished, so it doesn't count"
        elif (stopper := round_.cards.stopper()) is not None:
            ending = f"stopped by {names[stopper]}"
        else:
            ending = "ended by a jam or by agreement"
        lines += ["", f"Round {number}: {ending}", f"  {'':{width}}  Centre  Stack  Score  Total"]
        for seat, name in enumerate(names):
            totals[seat] += round_.scores[seat] if round_.over else 0
            lines.append(
                f"  {name:{width}}  {round_.centre[seat]:6}  {round_.stack[seat]:5}"
                f"  {round_.scores[seat]:+5}  {totals[seat]:5}"
            )
        if round_.refused:
            listed = ", ".join(map(str, round_.refused[:_REFUSALS_LISTED]))
            more = len(round_.refused) - _REFUSALS_LISTED
            lines.append(f"  Moves refused: {listed}" + (f" and {more} more" if more > 0 else ""))
    return "\n".join([*lines, "", verdict(match, names)])


def seat_name(record: Record, seat: int) -> str:
    name = record.names[seat].strip() if record.names else ""
    return printable(name) or f"Seat {seat}"


def _options(record: Record, names: list[str]) -> str:
    options = [f"{record.seats} players"]
    if record.variant:
        options.append("advanced variant")
    if record.round_limit:
        options.append(f"round limit {record.round_limit}")
    for name, handicap in zip(names, record.handicaps):
        if handicap.stack != STACK_SIZE:
            options.append(f"a stack of {handicap.stack} for {name}")
        if handicap.hints:
            options.append(f"hints for {name}")
    return ", ".join(options)


def verdict(match: MatchResult, names: list[str]) -> str:
    if not match.winners:
        return "The match isn't over."
    who = " and ".join(names[seat] for seat in match.winners)
    verb = "wins" if len(match.winners) == 1 else "share the win"
    return f"{who} {verb} with {max(match.totals)}."
