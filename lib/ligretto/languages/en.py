"""English is what the code itself says."""

NAME = "English"
TEXTS: dict[str, str] = {}
