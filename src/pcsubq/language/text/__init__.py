"""From a text to its sentences and their tokens."""
