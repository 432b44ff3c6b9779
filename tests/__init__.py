"""The tests, and the fakes and rigs that they share."""
