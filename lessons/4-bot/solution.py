"""Lesson 4: a bot. The game calls choose() whenever the bot's hand is free."""


def choose(view):
    for source in view.sources:  # the stack, then the row, then the waste
        if view.fits(source):
            return play(source)
    return FLIP
