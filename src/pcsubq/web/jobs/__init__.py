"""What a worker does for the page. Each job calls `api/`, and tells of its results as events."""
