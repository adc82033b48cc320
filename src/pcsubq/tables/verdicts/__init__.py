"""From the DAGs that the searches found to verdicts, and to a premise that states them."""
