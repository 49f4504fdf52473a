"""Every number that orders sentences. A score is the log-odds of a filled gap, less costs."""

# Logistic regression on whether an outside model fills the gap, over the Swedish and English
# development text: `python -m benchmarks.fit_weights` prints this table.
GUESSING = {
    "constant": -0.498,
    "cross_entropy": -0.168,
    "log_cross_entropy": -0.769,
    "pmi": 0.137,
    "strongest_pmi": 0.036,
    "log_prior": 0.267,
    "log_length": 0.405,
    "first_word": -1.158,
}

# Set by reading first picks on the development text, and by the trade between filled gaps,
# length and names that `python -m benchmarks.ranking --dev` shows.
FAULTS = {
    "fragment": 5.0,
    "debris": 5.0,
    "opener": 3.5,
    "speech": 2.5,
    "leaning": 0.6,
    "formula": 2.5,
    "participle": 1.5,
    "abbreviation": 0.5,
    "pronoun": 0.25,
    "sensitive": 2.0,
    "name": 0.7,
    "more names": 0.2,
    "number": 0.15,
    "aside": 0.5,
    "rare word": 0.1,
    "long": 0.06,
    "short": 0.5,
    "unknown word": 0.7,
    "other reading": 1.5,
    "other sense": 2.5,
    "doubtful reading": 2.0,
    "split": 0.3,
    "other phrase": 6.0,
}

# Before the model has read a sentence: the worth of the root of its PMI, and the cost of a point
# of roughness, set so that a name or a word too many costs about what it does above.
PREFILTER_PMI = 0.6
PREFILTER_ROUGHNESS = 0.25

# Set by reading top-five lists on the development text: what a sentence loses for being like
# one above it.
LIKENESS = {"wording": 3.0, "neighbour": 0.9, "clue": 0.5, "form": 0.15, "sense": 0.2}

# Not fitted: a synonym that fits as well as the word halves the chance of the right answer.
SYNONYM_HINT_SHARE = 0.25
"""A synonym with this share of the word's own probability brings a first-letter hint."""
POOR_GUESSABILITY = 0.2

# Not fitted: how far a large pack's cross-entropy replaces the gap model's.
LARGE_SHARE = 0.8
