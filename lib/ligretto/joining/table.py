"""A table as the settings ask for it, on the link that the player has chosen."""

from __future__ import annotations

from binascii import crc32

from ligretto_core.levels import FILE_LEVEL, LEVELS
from ligretto_core.link import Link
from ligretto_core.table.table import Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ligretto.choices import Choices
    from ligretto.kit import Kit
    from ligretto.settings import Settings


def new_table(
    kit: Kit, settings: Settings, choices: Choices, entropy: Callable[[int], bytes]
) -> Table:
    table = Table(Link(), crc32(kit.serial) & 0xFFFFFF, choices, entropy, True)
    table.copy.start_at(settings.seats)
    if settings.autoplay in LEVELS:
        table.bots.play_our_seat(LEVELS.index(settings.autoplay) + 1)
    elif settings.autoplay:
        from ligretto.files.bot_file import load

        move = (kit.load_bot or load)(settings.autoplay)
        table.bots.play_our_seat(FILE_LEVEL, lambda cards, at: move(cards, at, table.match.deal))
    return table


def put_on_the_air(table: Table, kit: Kit, settings: Settings, choices: Choices) -> None:
    """A link that won't open leaves a board that plays alone and says why."""
    link = Link()
    table.post.link.close()
    if kit.links and not choices.needs_band():
        try:
            link = dict(kit.links)[choices.link](choices.band if choices.link == "rfm69" else 0)
        except (OSError, RuntimeError, ValueError) as error:
            link.trouble = f"{choices.link}: {error}"
    table.post.tune(link, choices.table)
    if settings.seats and not choices.needs_band():
        table.seek()  # nobody will press Play at an unattended table
