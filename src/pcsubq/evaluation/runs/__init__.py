"""A run: its plan, its runner and its folder."""
