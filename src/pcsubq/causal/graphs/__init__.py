"""Graphs, and what can be read from one: separation, orientation rules and relations."""
