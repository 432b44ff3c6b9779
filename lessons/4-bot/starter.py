"""Lesson 4: a bot. The game calls choose() whenever the bot's hand is free."""


def choose(view):
    # YOUR TURN: play a card if one fits
    return FLIP
