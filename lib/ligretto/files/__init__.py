"""Reading what the owner has written: settings and bots."""
