"""A tournament's results, as a table with a chart, or for JSON."""

import math
from collections.abc import Sequence
from statistics import fmean

from ligretto_desktop.errors import printable
from ligretto_desktop.sim.margins import clearly_beats, margin
from ligretto_desktop.tournament.entrants import Entrant

_CHART_WIDTH = 40


def ranking(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Those who played, the best first."""
    return sorted((each for each in entrants if each.scores), key=lambda each: -fmean(each.scores))


def _verdict(ranked: Sequence[Entrant]) -> str:
    first, second = (printable(each.name) for each in ranked[:2])
    if clearly_beats(ranked[0].scores, ranked[1].scores):
        return f"{first} wins, by more than luck."
    return f"{first} and {second} are too close to call. Try more --rounds."


def summary(entrants: Sequence[Entrant]) -> dict[str, object]:
    players = [each for each in entrants if each.scores]
    return {
        "rounds": len(players[0].scores),
        "mean_scores": {each.name: fmean(each.scores) for each in players},
        "margins": {each.name: margin(each.scores) for each in players},
        "stops": {each.name: each.stops for each in players},
        "mistakes": {each.name: each.mistakes for each in entrants},
    }


def report(entrants: Sequence[Entrant], with_mistakes: bool) -> str:
    ranked = ranking(entrants)
    names = [printable(each.name) for each in ranked]
    width = max(len("Bot"), *map(len, names))
    lines = [f"{'Bot':<{width}}  Points a round   Stops  Mistakes"]
    for name, each in zip(names, ranked):
        doubt = margin(each.scores)
        points = f"{fmean(each.scores):6.1f}" + ("" if doubt is None else f" +/- {doubt:.1f}")
        share = each.stops / len(each.scores)
        lines.append(f"{name:<{width}}  {points:<15} {share:6.0%}  {len(each.mistakes):8}")
    chart = _chart(ranked)
    lines += [
        "",
        *(f"{name:<{width}}  {bar}".rstrip() for name, bar in zip([*names, "", ""], chart)),
    ]
    lines += ["", "o is the mean, and |--| is where the true mean lies, 19 times in 20."]
    lines.append(_verdict(ranked))
    for heading, played in (("Mistakes in play:", True), ("These didn't load:", False)):
        told = [text for each in entrants if bool(each.scores) == played for text in each.mistakes]
        if told and with_mistakes:
            lines += ["", heading, *(f"  {printable(text)}" for text in told)]
    return "\n".join(lines)


def _chart(ranked: Sequence[Entrant]) -> list[str]:
    """A bar for each entrant, then the axis and its numbers."""
    spans = [(fmean(each.scores), margin(each.scores) or 0) for each in ranked]
    low = math.floor(min(mean - doubt for mean, doubt in spans))
    high = max(low + 1, math.ceil(max(mean + doubt for mean, doubt in spans)))

    def column(points: float) -> int:
        return round((points - low) / (high - low) * _CHART_WIDTH)

    bars = []
    for mean, doubt in spans:
        left, right = column(mean - doubt), column(mean + doubt)
        bar = [" "] * left + ["-"] * (right - left + 1)
        bar[left] = bar[right] = "|"
        bar[column(mean)] = "o"
        bars.append("".join(bar))
    half = _CHART_WIDTH // 2
    numbers = f"{low:<{half - 3}}{(low + high) / 2:^7g}{high:>{half - 3}}"
    return [*bars, "+" + ("-" * (half - 1) + "+") * 2, numbers]
