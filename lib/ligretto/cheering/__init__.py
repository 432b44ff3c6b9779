"""The winning moment: the call that ends a round, the stage, and what a win counts for."""
