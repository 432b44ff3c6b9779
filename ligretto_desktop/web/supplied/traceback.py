"""As much of CircuitPython's `traceback` as the game uses."""

import io
import sys


def format_exception(error: BaseException, limit: object = None) -> list[str]:
    text = io.StringIO()
    sys.print_exception(error, text)  # type: ignore[attr-defined]
    return [text.getvalue()]
