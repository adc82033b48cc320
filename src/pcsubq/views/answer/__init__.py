"""One answer, for the terminal and for notebooks."""
