"""One device at a table: its roles, its inbox and its bots. Start at table.py."""
