"""English and notation to statements, and back."""
