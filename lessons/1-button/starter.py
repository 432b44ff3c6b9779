"""Lesson 1: count the presses of a button."""

import time

import board
import digitalio

button = digitalio.DigitalInOut(board.GP15)
button.switch_to_input(pull=digitalio.Pull.UP)


def now_ms():
    return time.monotonic_ns() // 1_000_000


presses = 0
was_down = False
print("Ready")
while True:
    down = not button.value  # a press joins the pin to ground, which reads as False
    if down and not was_down:  # YOUR TURN: some of these are only bounces
        presses += 1
        print("Press", presses)
    was_down = down
