"""The pages of the menus. A board holds only those that it has shown since the last round."""
