"""The screen of a round."""
