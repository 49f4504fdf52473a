"""Step 1: from what the learner typed to the word to find, and to its places in a sentence."""
