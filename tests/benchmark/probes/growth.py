"""Plays short rounds on a hurried clock, and pauses each."""

import game

ROUND, HALT, SCORE = 3, 4, 6
now = 0
game.ticks_ms = lambda: now
app = game.make_app()


def run_until(done):
    global now
    while True:
        now += 100 if app.settled else 1
        app.step(now)
        if app.settled and done():
            return


def main():
    player = app.table.player
    for _ in range(100):
        run_until(lambda: app.showing == ROUND and player.can_act())
        played = player.match.count + 4
        run_until(lambda: player.match.count > played)  # noqa: B023
        app.scene.pause(now)
        run_until(lambda: app.showing == HALT)
        app.table.ready()
        run_until(lambda: app.showing == SCORE)
        app.table.ready()


main()
