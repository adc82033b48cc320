"""From a table of data to verdicts: columns, tests of independence, search and resampling."""
