"""Questions that are asked before what cannot be undone."""

from __future__ import annotations

from ligretto.pages.menu import Line, Page
from ligretto.pages.seats import seat_line, unready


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
        ] + [seat_line(self, seat) for seat in unready(self)]

    def _go_on(self) -> None:
        self.table.ready(self.table.is_ready, impatient=True)  # the rules may just have changed
        self.back()
