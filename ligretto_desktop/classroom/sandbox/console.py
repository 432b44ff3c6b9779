"""What a pupil's program prints, as whole lines."""

from collections.abc import Callable

_LETTERS_A_LINE = 400


class Console:
    def __init__(self, show: Callable[[str], object]) -> None:
        self._show = show
        self._begun = ""

    def write(self, text: str) -> None:
        *lines, self._begun = (self._begun + text).split("\n")
        if len(self._begun) > _LETTERS_A_LINE:
            lines, self._begun = [*lines, self._begun], ""
        for line in lines:
            cut = "..." if len(line) > _LETTERS_A_LINE else ""
            self._show(line[:_LETTERS_A_LINE].rstrip("\r").expandtabs() + cut)

    def end_line(self) -> None:
        """For what was printed with end=""."""
        if self._begun:
            self.write("\n")
