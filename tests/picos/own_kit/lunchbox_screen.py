import board
import busio
import displayio
import fourwire
from adafruit_st7789 import ST7789


def screen():
    displayio.release_displays()
    spi = busio.SPI(board.GP10, board.GP11)
    bus = fourwire.FourWire(spi, command=board.GP8, chip_select=board.GP9, reset=board.GP12)
    return ST7789(bus, width=240, height=240, rowstart=80, rotation=270)
