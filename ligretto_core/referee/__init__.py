"""What only the referee needs: the order of moves, races, and the pace of a match."""
