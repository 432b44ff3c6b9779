"""The display, and the canvas that every scene paints on."""
