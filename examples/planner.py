"""Give each card that fits a worth, and play the best. Try other numbers."""


def worth(view, source):
    # A card from the waste is one point. Any other also takes a card off the stack: three.
    points = 1 if source == WASTE else 3
    for other in view.sources:
        same_colour = view.colour(other) == view.colour(source)
        if same_colour and view.number(other) == view.number(source) + 1:
            points += 2  # it makes way for another of ours
    return points


def choose(view):
    fitting = [source for source in view.sources if view.fits(source)]
    if not fitting:
        return FLIP
    return play(max(fitting, key=lambda source: worth(view, source)))
