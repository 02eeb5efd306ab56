"""People's names: what the word lists say of a word, how far a name goes, and names that no label announces."""
