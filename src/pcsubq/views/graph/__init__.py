"""A graph as a picture, or as text for other tools."""
