"""Runs a lesson's file on a computer, with pretend Picos, a pretend cable and pretend fingers."""
