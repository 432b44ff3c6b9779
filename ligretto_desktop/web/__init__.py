"""The game in a browser: one page that holds it all, and a relay that joins pages to a table.

page/ and worker/ are its JavaScript, and site/ its looks. kit/ and supplied/ run on MicroPython.
"""
