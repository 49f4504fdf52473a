"""Step 4: let the gap models guess, tell homographs apart, and order the gaps."""
