"""What all pages share: picking one, moving in it, and drawing it."""
