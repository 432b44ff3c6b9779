"""The browser's kit. It runs on MicroPython, in a worker, whose JavaScript is `import browser`."""
