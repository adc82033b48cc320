"""The graphs that fit a premise, with the evidence for each verdict. Start at `analysis`."""
