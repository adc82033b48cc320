"""Datasets by name and by file."""
