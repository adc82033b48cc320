"""Reads a model's answer out of its reply: all of it, or none.

`parts` finds where the answer starts, and `decoration` takes off what means nothing. Each reader
(`lists`, `choices`, `tables`) must then account for every word that is left. It gives None where
it can't, and the step asks the model again.
"""
