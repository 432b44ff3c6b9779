"""The sources of the art: sizes, shapes, fonts and pixel drawings."""
