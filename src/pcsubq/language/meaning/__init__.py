"""From parsed clauses to statements."""
