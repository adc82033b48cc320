"""Grades a run's stored replies afresh, with no model."""
