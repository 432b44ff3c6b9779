"""What a pupil's program prints, as whole lines, up to a limit."""

import codecs
import io
from collections.abc import Callable
from typing import Any

_LETTERS_A_LINE = 400


class Console(io.BufferedIOBase):
    """Gives each line to `show`, and calls `on_full` in place of the first that is too many."""

    def __init__(
        self, show: Callable[[str], object], lines_max: float, on_full: Callable[[], object]
    ) -> None:
        self.full = False
        self._show, self._lines_left, self._on_full = show, lines_max, on_full
        self._begun = ""
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self.text = io.TextIOWrapper(self, "utf-8", "replace", "\n", write_through=True)  # type: ignore[type-var]

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if not self.full:
            *lines, begun = (self._begun + self._decode(data)).split("\n")
            if len(begun) > _LETTERS_A_LINE:
                lines, begun = [*lines, begun], ""
            self._begun = begun
            for line in lines:
                self._add(line)
                if self.full:
                    break
        return len(data)

    def end_line(self) -> None:
        """For what was printed with end=""."""
        if self._begun:
            self.write(b"\n")

    def _add(self, line: str) -> None:
        self._lines_left -= 1
        self.full = self._lines_left < 0
        if self.full:
            self._on_full()
        else:
            cut = "..." * (len(line) > _LETTERS_A_LINE)
            self._show(line[:_LETTERS_A_LINE].rstrip("\r").expandtabs() + cut)
