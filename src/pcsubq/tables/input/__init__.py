"""Files and data frames to columns of known kinds, or to a correlation matrix."""
