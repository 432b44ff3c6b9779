"""MicroPython never evaluates annotations, so it needs only the name."""

annotations = None
