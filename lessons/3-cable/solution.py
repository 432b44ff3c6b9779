"""Lesson 3: press A to send ten cards to the other Pico. Both run this same file."""

import random
import time

import board
import busio
import digitalio

NOISE = 30  # how many messages in 100 get one letter spoilt

cable = busio.UART(board.GP0, board.GP1, baudrate=9600, timeout=0, receiver_buffer_size=512)
button = digitalio.DigitalInOut(board.GP15)
button.switch_to_input(pull=digitalio.Pull.UP)


def checksum(message):
    total = 0
    for letter in message:
        total += ord(letter)
    return total % 256


def pack(message):
    """The text to send for one message."""
    return f"{message}*{checksum(message)};"


def unpack(text):
    """Print each whole message in the text, and return what is left over."""
    while ";" in text:
        frame, text = text.split(";", 1)
        message = frame.split("*")[0]
        if pack(message) == frame + ";":
            print("Got", message)
        else:
            print("Threw away", frame)
    return text


def send(text):
    """A short cable makes hardly any mistakes, so this makes some for it."""
    data = bytearray(text.encode())
    if random.randrange(100) < NOISE:
        data[random.randrange(len(data))] = ord(random.choice("0123456789"))
    cable.write(data)


waiting = ""
print("Ready")
while True:
    if not button.value:
        for number in range(1, 11):
            send(pack(f"red {number}"))
        print("Sent red 1 to red 10")
        time.sleep(0.02)  # for the bounce to pass
        while not button.value:
            time.sleep(0.02)
    if cable.in_waiting:
        for byte in cable.read(cable.in_waiting):
            waiting += chr(byte)
        waiting = unpack(waiting)
    time.sleep(0.02)
