"""The rules that step 2 applies: which gaps are unfair, and which faults a sentence has."""
