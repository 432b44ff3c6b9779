"""How large everything is, in pixels, on each size of screen. The screens lay themselves out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Look:
    name: str
    text: float  # the fonts' sizes
    note: float
    heading: float
    digits: float
    card: tuple[int, int]
    cell: tuple[int, int]  # with room for a second pile's edge
    ring: tuple[int, int, int]  # the cursor's sides, top and foot
    radius: int
    edge: int
    gap: int
    logo: tuple[int, int]
    medal: int
    stage: tuple[int, int]  # what the winner's rays fill
    pixelled: bool = False  # drawn from pixels/, so that it reads in one bit


LOOKS = (
    Look(
        "large", 14, 11, 17, 19, (27, 46), (21, 28), (3, 3, 8), 5, 2, 2, (190, 26), 68, (240, 132)
    ),
    Look("wide", 13, 11, 14, 15, (27, 30), (20, 18), (3, 2, 4), 3, 1, 1, (140, 20), 48, (240, 56)),
    Look("medium", 10, 9, 12, 12, (18, 26), (13, 15), (2, 2, 4), 3, 1, 1, (126, 18), 42, (160, 56)),
    Look("small", 0, 0, 0, 0, (14, 15), (11, 9), (2, 2, 2), 1, 1, 0, (73, 11), 21, (120, 23), True),
)
