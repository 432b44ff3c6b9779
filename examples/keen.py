"""Play any card that fits. The sources come in a good order: stack, row, waste."""


def choose(view):
    for source in view.sources:
        if view.fits(source):
            return play(source)
    return FLIP
