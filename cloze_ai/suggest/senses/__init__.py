"""Step 4: list the word's senses, and choose the one that each sentence uses."""
