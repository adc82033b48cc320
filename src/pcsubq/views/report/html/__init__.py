"""The report as a page, and as a fragment for notebooks."""
