"""How this table will play, and what help this player gets."""

from __future__ import annotations

from ligretto.menus.line import Line
from ligretto.menus.page import Page
from ligretto_core import moves
from ligretto_core.match import USUAL_LIMIT
from ligretto_core.profile import STACK_MIN
from ligretto_core.rules import STACK_SIZE

_LIMITS = (USUAL_LIMIT, 1, 3, 5, 10, 0)


class HouseRules(Page):
    def heading(self) -> tuple[str, str]:
        return (self.say("Rules"), "")

    def lines(self) -> list[Line]:
        say, match = self.say, self.table.match
        limit, variant = match.round_limit() or say("to 99"), self.on_or_off(match.variant)
        return [
            Line(say("Rounds"), limit, change=self._change_limit, about="How long the match is"),
            Line(
                say("My stack"),
                self.choices.stack_size,
                change=self._change_stack,
                about="A short one is easier",
            ),
            self.switch(say("My hints"), "hints", about="Dims cards that don't fit"),
            Line(
                say("Variant"), variant, change=self._switch_variant, about="Build on your own row"
            ),
        ]

    def _switch_variant(self, step: int) -> None:
        self.table.player.request(moves.SET_VARIANT, not self.table.match.variant, self.menus.now)

    def _change_limit(self, step: int) -> None:
        limit = self.table.match.limit
        at = _LIMITS.index(limit) + step if limit in _LIMITS else 1
        self.table.player.request(moves.SET_LIMIT, _LIMITS[at % len(_LIMITS)], self.menus.now)

    def _change_stack(self, step: int) -> None:
        size = self.choices.stack_size + step - STACK_MIN
        self.choose("stack_size", STACK_MIN + size % (STACK_SIZE + 1 - STACK_MIN))
