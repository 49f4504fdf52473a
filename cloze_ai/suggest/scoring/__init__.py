"""Steps 3 and 5: score the models' guesses, tell homographs apart, and order the gaps."""
