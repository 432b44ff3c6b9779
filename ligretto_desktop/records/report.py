"""A replayed match as a table for people."""

from ligretto_core.rules import STACK_SIZE
from ligretto_desktop.errors import printable
from ligretto_desktop.records.model import Missed, Record
from ligretto_desktop.records.replaying import MatchResult, RoundResult, Stage, stages

_REFUSALS_LISTED = 8


def report(record: Record) -> str:
    played = stages(record)
    if not played:
        return "The record has no rounds."
    names = [seat_name(record, seat) for seat in range(record.seats)]
    lines, ended = [_options(record, names)], False
    for stage in played:
        title = stage.part.title() if isinstance(stage.part, Missed) else f"Round {stage.number}"
        if ended:
            lines += ["", f"{title}: not played, as the match had ended"]
        else:
            lines += ["", f"{title}: {_ending(stage.result, names)}", *_table(stage, names)]
        ended = bool(stage.winners)
    return "\n".join([*lines, "", verdict(played[-1], names)])


def _ending(result: RoundResult | None, names: list[str]) -> str:
    if result is None:
        return "missed, so only the scores are known"
    if not result.over:
        return "unfinished, so it doesn't count"
    if (stopper := result.cards.stopper()) is not None:
        return f"stopped by {names[stopper]}"
    return "ended by a jam or by agreement"


def _table(stage: Stage, names: list[str]) -> list[str]:
    width, result = max(map(len, names)), stage.result
    lines = [f"  {'':{width}}  Centre  Stack  Score  Total"]
    for seat, name in enumerate(names):
        cards = f"{result.centre[seat]:6}  {result.stack[seat]:5}" if result else ""
        lines.append(
            f"  {name:{width}}  {cards:13}  {stage.scores[seat]:+5}  {stage.totals[seat]:5}"
        )
    if result and result.refused:
        listed = ", ".join(map(str, result.refused[:_REFUSALS_LISTED]))
        more = len(result.refused) - _REFUSALS_LISTED
        lines.append(f"  Moves refused: {listed}" + (f" and {more} more" if more > 0 else ""))
    return lines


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


def verdict(match: MatchResult | Stage, names: list[str]) -> str:
    if not match.winners:
        return "The match isn't over."
    who = " and ".join(names[seat] for seat in match.winners)
    verb = "wins" if len(match.winners) == 1 else "share the win"
    return f"{who} {verb} with {max(match.totals)}."
