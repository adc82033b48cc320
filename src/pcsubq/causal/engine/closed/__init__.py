"""Closed premises, which fix one Markov equivalence class."""
