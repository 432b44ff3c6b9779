"""A round as its player knows it: what there is to see, and what can be done."""
