"""What other tools print, read straight into clauses: graphs, knowledge files and R's tests."""
