"""The exact answer to a question, with its explanation. It needs no model."""
