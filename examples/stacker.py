"""Watch the Ligretto stack, where each card that is left costs two points."""


def choose(view):
    if view.fits(STACK):
        return play(STACK)
    return FLIP
