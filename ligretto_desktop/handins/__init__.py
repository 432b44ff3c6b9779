"""Pupils' files, for the tournament and the lessons: finding them, and keeping them in bounds."""
