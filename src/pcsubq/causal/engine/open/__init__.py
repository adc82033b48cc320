"""Open premises, which go to an answer set solver."""
