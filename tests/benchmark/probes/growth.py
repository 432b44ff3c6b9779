"""Plays short rounds on a hurried clock, and walks through every menu after each 25th."""

from game import make_app

from ligretto.modules import load

PLAYING, STOPPED, SCORED = 3, 6, 7
MENUS, TUTORIAL, SPEED_TEST = 1, 4, 5
PAGES = "title options name ladder selftest linktest halts questions"
app = make_app()
now = 0


def run_until(done):
    global now
    while True:
        now += 100 if app.settled else 1
        app.step(now)
        if app.settled and done():
            return


def pages():
    """Deploy shortens their classes' names, and to spell those out here would add to the heap."""
    for name in PAGES.split():
        module = load("ligretto.pages." + name)
        for own, value in list(module.__dict__.items()):
            if hasattr(value, "ticks_ms") and value.__module__ == module.__name__:
                yield name + "." + own


def walk_through_the_menus():
    for name in pages():
        app.scene.open(name)
        app.step(now)
        run_until(lambda: True)
        app.scene.back()
    for scene in (TUTORIAL, SPEED_TEST):
        app.scene.leads_to = scene
        run_until(lambda: app.showing != MENUS)
        app.scene.press("menu", now)
        run_until(lambda: app.showing == MENUS)


def main():
    for number in range(100):
        run_until(lambda: app.table.match.phase == PLAYING and not app.opening)
        played = app.table.match.count + 4
        run_until(lambda: app.table.match.count > played)  # noqa: B023
        app.table.match.round.concede()
        app.table.match.enter(STOPPED)
        app.table.player.touch()
        run_until(lambda: app.table.match.phase >= SCORED and app.showing == MENUS)
        if number % 25 == 0:
            walk_through_the_menus()
        app.table.ready()


main()
