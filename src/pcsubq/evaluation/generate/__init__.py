"""Fresh problems and stories with exact labels."""
