"""What a handheld remembers while it is off."""
