"""Tokens, sentences, readings, forms, frequencies, rules and PMI. No gap model, and no torch."""
