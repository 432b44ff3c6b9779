"""Pupils' code runs here, in CPython on WebAssembly, where it can touch nothing but its own work.

`launcher.py` starts a sandbox and keeps it within its limits. `inside/` is what runs in one.
"""
