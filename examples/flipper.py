"""The smallest bot. It only flips, so it always scores -20."""


def choose(view):
    return FLIP
