"""What every role is built on: packets, and this device's copy of the match."""
