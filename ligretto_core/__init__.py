"""Rules, table protocol and bots. No I/O: time, randomness and packets are handed in."""
