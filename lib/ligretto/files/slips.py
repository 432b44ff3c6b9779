"""Says what was meant by a key or a value that is no setting's. Right settings never load it."""

from __future__ import annotations

from ligretto.files.spelling import distance, nearest
from ligretto.settings import SetupError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def check_unknown_key(key: str, prefix: str, names: Sequence[str], shared: bool) -> None:
    """It passes if it may be another program's."""
    right = nearest(key, [prefix + known.upper() for known in names])
    if key.startswith(prefix):
        # Any two short names are alike, so those may differ only by one slip or by their order.
        name, meant = key[len(prefix) :].lower(), right[len(prefix) :].lower()
        near = distance(name, meant) <= 1 + (len(name) > 5) or sorted(name) == sorted(meant)
        mistake = near or meant.startswith(name) or not shared
    else:
        mistake = distance(key, right) <= 2
    if mistake:
        raise SetupError(f"{key[:40]} is not a setting. Did you mean {right}?")


def wrong_choice(key: str, text: str, choices: Sequence[str]) -> SetupError:
    return SetupError(
        f'{key} can\'t be "{text[:40]}". Did you mean "{nearest(text, choices)}"? '
        f"Choose from {', '.join(choices)}."
    )
