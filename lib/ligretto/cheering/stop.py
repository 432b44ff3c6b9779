"""The call that ends a round. It has the screen while the scores are agreed."""

from __future__ import annotations

from ligretto.cheering.stage import Stage
from ligretto.languages.names import seconds, shown_name
from ligretto.screen import art, signs
from ligretto.screen.plates import plate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ligretto.handheld import Handheld

OURS = (0xFFD000, 784, 80, 988, 80, 1175, 80, 1568, 320)
THEIRS = (0x0040FF, 784, 110, 659, 110, 523, 260)


class StopCall:
    leads_to = 0

    def __init__(self, handheld: Handheld, now: int) -> None:
        self._surface = surface = handheld.surface
        say, match = handheld.translator(), handheld.table.match
        stopper, seat = match.round.stopper(), handheld.table.player.seat
        surface.clear()
        stage_height, logo_height = surface.heights[art.RAYS], surface.heights[art.LOGO]
        if stopper is None:
            self.words = [say("The round is over")]
            stage_height = 0
        elif stopper == seat:
            self.words = [say("You did it, %s!") % shown_name(say, match, seat)]
            ms, best = handheld.round_ms, handheld.choices.best_with(match.seats[seat].stack_size)
            if ms > 0:
                better = not best or ms < best
                self.words.append(
                    signs.STAR + say("%s, your best yet") % seconds(ms) if better else seconds(ms)
                )
        else:
            self.words = [
                say("%s did it!") % (signs.symbol(stopper) + shown_name(say, match, stopper))
            ]
        line_height = surface.text_height + 2 * surface.edge + surface.gap
        spare = (surface.height - stage_height - logo_height - len(self.words) * line_height) // 4
        self._strokes = self._decorate(stopper, stopper == seat, spare * (spare > 12))
        y = stage_height + spare * (1 + (spare > 12))
        surface.put(art.LOGO, 0, (surface.width - surface.widths[art.LOGO]) // 2, y)
        y += logo_height + min(spare, line_height // 2)
        for text in self.words:
            self._banner(text, y, line_height - surface.gap)
            y += line_height
        handheld.cues.give(OURS if stopper == seat else THEIRS, now)
        surface.show()

    def _decorate(self, stopper: int | None, ours: bool, top: int) -> Iterator[None]:
        if stopper is not None:
            stage = Stage(self._surface, stopper, ours, top)
            yield from stage.medal()
            yield from stage.with_cards()

    def _banner(self, text: str, y: int, height: int) -> None:
        surface = self._surface
        width = min(surface.measure(text) + 4 * surface.radius, surface.width)
        x = (surface.width - width) // 2
        plate(surface, x, y, width, height)
        surface.write(text, x + 2 * surface.radius, y + surface.edge, art.TEXT, surface.width - 1)

    def press(self, key: str, at: int) -> None:
        pass

    def draw(self, now: int) -> bool:
        for _ in self._strokes:
            self._surface.show()
            return True
        return False

    def close(self) -> None:
        pass
