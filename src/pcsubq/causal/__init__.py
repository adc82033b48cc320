"""Graphs, d-separation, the PC algorithm and entailment. Pure: no English and no I/O."""
