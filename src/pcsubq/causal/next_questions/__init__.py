"""Questions that take many searches of the engine: sets to adjust for, tests, and ways out."""
