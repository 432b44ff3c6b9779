"""Real tables with bots, on simulated links and a simulated clock. Runs on PyPy too."""
