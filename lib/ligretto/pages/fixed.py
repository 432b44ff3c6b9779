"""What the owner has set, no page can change."""

from __future__ import annotations

from ligretto import signs
from ligretto.pages.menu import Line, Page


def unless_fixed(page: Page, choice: str, line: Line) -> Line:
    """The line that changes this choice, or one that only shows it."""
    return Line(line.text, signs.LOCK + line.value) if page.choices.is_fixed(choice) else line
