"""Making the table and putting it on the air."""
