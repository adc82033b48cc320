"""Ways to answer a problem: steps, chains of steps, and baselines."""
