"""Datasets, the generator, the runner, scores and the audit of labels."""
