"""Handhelds in a pygame window. docs/desktop.md says how the parts fit."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
