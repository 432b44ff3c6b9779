"""Lesson 5: press B to referee a race, then A when your light comes on. Both Picos run this."""

import random
import time

import board
import busio
import digitalio

DELAY_MS = 100  # how slow the link is, each way

cable = busio.UART(board.GP0, board.GP1, baudrate=115200, timeout=0.05)
light = digitalio.DigitalInOut(board.LED)
light.switch_to_output()
button_a = digitalio.DigitalInOut(board.GP15)
button_a.switch_to_input(pull=digitalio.Pull.UP)
button_b = digitalio.DigitalInOut(board.GP17)
button_b.switch_to_input(pull=digitalio.Pull.UP)


def claim_for(reaction_ms):
    """What the guest tells the referee."""
    return "MINE"  # YOUR TURN


def guest_wins(referee_ms, arrival_ms, claim):
    """The referee pressed at referee_ms, and the guest's claim came at arrival_ms."""
    return arrival_ms < referee_ms  # YOUR TURN


def now_ms():
    return time.monotonic_ns() // 1_000_000


def send(text):
    cable.write((text + "\n").encode())


def receive():
    """The next line, without any noise that plugging in has made."""
    return "".join(chr(byte) for byte in cable.readline() or b"" if 32 <= byte < 127)


def go():
    light.value = True
    print("GO!")
    return now_ms()


def be_the_guest():
    time.sleep(DELAY_MS / 1000)  # the GO is still on its way
    start = go()
    while button_a.value:
        if now_ms() - start > 3000:
            return
    reaction_ms = now_ms() - start
    time.sleep(DELAY_MS / 1000)  # and now the claim is
    send(claim_for(reaction_ms))
    print("I took", reaction_ms, "ms")


def be_the_referee():
    time.sleep(random.uniform(1, 3))
    cable.reset_input_buffer()
    send("GO")
    start = go()
    referee_ms = arrival_ms = None
    while referee_ms is None or arrival_ms is None:
        if referee_ms is None and not button_a.value:
            referee_ms = now_ms() - start
        if arrival_ms is None and cable.in_waiting:
            arrival_ms = now_ms() - start
        if now_ms() - start > 3000 + 2 * DELAY_MS:
            print("No race. Did you both press A? Is the cable in?")
            return
    print("I took", referee_ms, "ms. The guest's claim came after", arrival_ms, "ms")
    claim = receive()
    if claim == "GO":
        print("No race. Only one of you should press B.")
    elif guest_wins(referee_ms, arrival_ms, claim):
        print("The guest wins")
    else:
        print("The referee wins")


print("Ready")
while True:
    if not button_b.value:
        be_the_referee()
    elif cable.in_waiting and receive() == "GO":
        be_the_guest()
    light.value = False
    time.sleep(0.001)
