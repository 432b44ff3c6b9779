"""Questions that are asked before what cannot be undone.

Few are ever asked, so a page imports this file only to ask one. That spares a board's memory.
"""

from __future__ import annotations

from ligretto.pages.menu import Line, Page


class Leave(Page):
    def heading(self) -> tuple[str, str]:
        return (self.say("Leave for good?"), "")

    def lines(self) -> list[Line]:
        return [
            Line(self.say("No, stay"), action=self.back),
            Line(self.say("Yes, leave"), action=self.menu.leave_the_table),
        ]


class Without(Page):
    def heading(self) -> tuple[str, str]:
        return (self.say("Without them?"), "")

    def lines(self) -> list[Line]:
        return [
            Line(self.say("No, wait"), action=self.back),
            Line(self.say("Yes, go on"), action=self._go_on),
        ]

    def _go_on(self) -> None:
        self.table.ready(self.table.is_ready, impatient=True)  # the rules may just have changed
        self.back()


class GoOn(Page):
    def heading(self) -> tuple[str, str]:
        return (self.say("Without them?"), "")

    def lines(self) -> list[Line]:
        return [
            Line(self.say("No, wait"), action=self.back),
            Line(self.say("Yes, seat bots"), action=self._go_on),
        ]

    def _go_on(self) -> None:
        self.table.go_on_with_bots()
        self.back()


class EndRound(Page):
    def heading(self) -> tuple[str, str]:
        return (self.say("End the round?"), "")

    def lines(self) -> list[Line]:
        return [
            Line(self.say("No, go back"), action=self.back),
            Line(self.say("Yes, score it"), action=self.table.ready),
        ]
