"""Ligretto: opens a second USB serial port, if settings.toml asks for the USB link.

A board runs this once, at power-on, before the computer has seen it.
"""

import os

import usb_cdc
import usb_hid
import usb_midi
from ligretto.settings_file import load

link = load("/settings.toml").link
if "ESP32" in os.uname().machine:
    # These chips have too few endpoints for the drive and two ports, so the link takes the
    # console's place, and only when it is asked for by name.
    if link == "usb":
        usb_cdc.enable(console=False, data=True)
elif link in (None, "usb"):
    usb_hid.disable()
    usb_midi.disable()
    usb_cdc.enable(console=True, data=True)
