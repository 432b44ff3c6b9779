"""What only a device with bots needs."""
