"""Scores, their intervals, and comparisons between runs."""
