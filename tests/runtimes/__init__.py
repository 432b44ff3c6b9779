"""The same code on 32-bit MicroPython, whose language and object sizes are close to a board's."""
