"""Link drivers, one module each, so that a board loads only the one it uses."""
