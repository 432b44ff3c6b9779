"""What a player has achieved, and whether it was their own doing."""
