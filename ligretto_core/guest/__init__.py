"""What only a guest needs: following a referee."""
