"""Lesson 1: count the presses of a button."""

import time

import board
import digitalio

QUIET_MS = 20  # longer than a bounce, and shorter than the gap in a double tap

button = digitalio.DigitalInOut(board.GP15)
button.switch_to_input(pull=digitalio.Pull.UP)


def now_ms():
    return time.monotonic_ns() // 1_000_000


presses = 0
was_down = False
last_down_ms = 0
print("Ready")
while True:
    down = not button.value  # a press joins the pin to ground, which reads as False
    if down and not was_down and now_ms() - last_down_ms > QUIET_MS:
        presses += 1
        print("Press", presses)
    if down:
        last_down_ms = now_ms()
    was_down = down
