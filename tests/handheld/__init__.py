"""The handheld, driven through its keys and judged by its screen."""
