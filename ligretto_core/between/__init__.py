"""What no round needs while it goes well: finding a table, elections and snapshots."""
