"""Starting the game, and saying why it has stopped. Gone from memory while it runs."""
