"""All that is Python's: its syntax, notebooks, how imports are found, and what its library does."""
