"""What causes what? Exact verdicts from statements about correlation and independence."""

__version__ = "0.1.0"
