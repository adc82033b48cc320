"""Runs as people read them: tables, charts, and a page with a trace browser."""
