"""Which words to learn: the new words of a text, and the commonest of the library."""
