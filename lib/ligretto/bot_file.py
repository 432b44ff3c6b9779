"""The first release's lessons import a bot's reader from here."""

from ligretto.reading.bot_file import explain, load, read

__all__ = ("explain", "load", "read")
