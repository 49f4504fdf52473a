"""What each model's cross-entropy is worth, beside the clues and the sentence's length.

Logistic regressions on whether an outside model fills the gap, over the Swedish and English
development text: `python -m benchmarks.fit_weights` fits such tables.
"""

LSTM = {
    "constant": -0.498,
    "cross_entropy": -0.168,
    "log_cross_entropy": -0.769,
    "pmi": 0.137,
    "strongest_pmi": 0.036,
    "log_prior": 0.267,
    "log_length": 0.405,
    "first_word": -1.158,
}

NO_MODEL = {
    "constant": -2.101,
    "pmi": 0.368,
    "strongest_pmi": 0.046,
    "log_prior": 0.381,
    "log_length": 0.058,
    "first_word": -1.118,
}

# Not fitted, as the outside model is a large pack's own.
TRANSFORMER = LSTM
TRANSFORMER_SHARE = 0.8
"""Its part in a blend with the LSTM."""
