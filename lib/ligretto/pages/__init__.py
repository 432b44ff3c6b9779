"""The pages of the menus: what each one says, and what a player can do there."""
