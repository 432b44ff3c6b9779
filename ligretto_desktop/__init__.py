"""What runs only on a computer: the window, the command line, the simulator and deploy."""
