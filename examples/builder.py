"""In the variant, also get rid of stack cards by building them on the row."""


def choose(view):
    if not view.fits(STACK):
        for onto in view.row:
            if view.can_build(STACK, onto):
                return build(STACK, onto)
    for source in view.sources:
        if view.fits(source):
            return play(source)
    return FLIP
