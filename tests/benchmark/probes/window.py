"""`ligretto play`, which prints when its first screen was drawn, and how long each flip took."""

import json
import random
import sys
import threading
import time

from ligretto_desktop.cli import main
from ligretto_desktop.window.frame import Window

# isort: split
import pygame

from ligretto.app import App
from ligretto_core.match import PLAYING

found, apps, pressed = [], [], []
begin, draw = App.__init__, Window.draw


def own_cards():
    return apps[0].handheld.kit.display.rgb()[3 * 240 * 190 :]


def begin_and_note(app, *given, **named):
    begin(app, *given, **named)
    apps.append(app)


def draw_and_time(window):
    draw(window)
    if not found and apps and not apps[0].surface.fresh:
        found.append(time.time())
        threading.Thread(target=flip, daemon=True).start()
    elif pressed and own_cards() != pressed[0][1]:
        found.append(1000 * (time.perf_counter() - pressed.pop()[0]))
    if len(found) > int(sys.argv[1]):
        print(json.dumps(found))
        sys.exit()


def flip():
    while True:
        time.sleep(random.uniform(0.08, 0.12))
        if apps[0].table.match.phase == PLAYING:
            cards = own_cards()
            pressed[:] = [(time.perf_counter(), cards)]
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.Event(kind, key=pygame.K_b))


App.__init__, Window.draw = begin_and_note, draw_and_time
main(["play"])
