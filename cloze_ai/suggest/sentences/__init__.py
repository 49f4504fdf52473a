"""Step 2: fetch the sentences that hold the word, and make gaps of the promising ones."""
