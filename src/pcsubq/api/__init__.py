"""What every front end calls: a function for each command."""
