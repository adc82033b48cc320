"""Reads a model's answer out of its reply."""
