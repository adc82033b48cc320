"""A model rewrites the sentences that are in doubt, and the grammar reads its rewrites."""
