"""`tool`: the model reads the text, and the exact engine does the reasoning."""
