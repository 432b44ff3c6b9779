"""Lesson 6: press A to send a call, one letter a packet. Both Picos run this same file."""

import random
import time

import board
import busio
import digitalio

CALL = "LIGRETTO STOP!"
LOSS = 30  # how many packets in 100 get lost

cable = busio.UART(board.GP0, board.GP1, baudrate=115200, timeout=0.1)
button = digitalio.DigitalInOut(board.GP15)
button.switch_to_input(pull=digitalio.Pull.UP)
heard = []


def deliver(number, letter):
    """Get this letter to the other Pico. Each letter has a new number."""
    send(letter)  # YOUR TURN


def take(packet):
    """A packet has come from the other Pico."""
    show(packet)  # YOUR TURN


def show(letter):
    heard.append(letter)
    print("Heard", "".join(heard))


def send(packet):
    """A cable loses hardly anything, so this loses packets as a radio would."""
    if random.randrange(100) >= LOSS:
        cable.write((packet + "\n").encode())


def receive():
    """The next packet, or "" if none comes in a tenth of a second."""
    return "".join(chr(byte) for byte in cable.readline() or b"" if 32 <= byte < 127)


count = 0
print("Ready")
while True:
    if not button.value:
        for letter in CALL:
            count += 1
            deliver(count, letter)
        print("Sent", CALL)
        time.sleep(0.02)  # for the bounce to pass
        while not button.value:
            time.sleep(0.02)
    if cable.in_waiting:
        take(receive())
    else:
        time.sleep(0.01)
