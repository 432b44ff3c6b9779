"""Every screen but the round's. They leave a board's memory while a round is played."""
