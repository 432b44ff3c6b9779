"""Ligretto: the same file starts the game on a board and on the desktop."""

try:
    from supervisor import ticks_ms
except ImportError:  # a computer, which doesn't look in lib/ by itself
    import sys

    from adafruit_ticks import ticks_ms

    sys.path.insert(1, sys.path[0] + "/lib")


def play() -> None:
    from ligretto.start import start

    app = start(ticks_ms)
    del start  # its memory goes to the game
    while True:
        app.step(ticks_ms())


if __name__ == "__main__":
    try:
        play()
    except Exception as error:  # noqa: BLE001 - whatever it is, the screen should say
        from ligretto.crash import report

        report(error)
