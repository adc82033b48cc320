"""Why a sentence is refused, and what to write in its place."""
