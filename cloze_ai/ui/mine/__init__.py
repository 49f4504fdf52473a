"""Making cards of the new words in a text."""
