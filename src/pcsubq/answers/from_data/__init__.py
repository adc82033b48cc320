"""The answer that a table gives, with its explanation."""
