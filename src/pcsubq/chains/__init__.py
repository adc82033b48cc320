"""Steps that a model answers in turn, and their grading."""
