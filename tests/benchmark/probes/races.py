"""Runs the game. The referee deals the cards of deal.bin, and again after each race."""

from game import make_app
from supervisor import ticks_ms

PLAYING = 3


def main():
    with open("deal.bin", "rb") as file:
        dealt = file.read()
    app, deal_at = make_app(), 0
    while True:
        now = ticks_ms()
        app.step(now)
        if app.table.is_referee and app.table.match.phase == PLAYING:
            cards = app.table.match.round
            if deal_at is None and cards.in_centre(0) + cards.in_centre(1) > 1:
                deal_at = now + 400
            elif deal_at is not None and (not deal_at or now - deal_at > 0):
                cards.data[:], deal_at = dealt, None
                app.table.publish(now)


main()
