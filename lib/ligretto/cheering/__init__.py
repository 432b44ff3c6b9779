"""The winning moment: the call that ends a round, and the stage that the winner stands on."""
