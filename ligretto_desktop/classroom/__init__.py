"""What a teacher runs on a class's work."""
