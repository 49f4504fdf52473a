"""What each model's cross-entropy is worth, beside the clues and the sentence's length.

Logistic regressions on whether an outside model fills the gap, over the Swedish and English
development text: `python -m benchmarks.fit_weights` prints these tables.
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
    "constant": -3.0,
    "pmi": 0.3,
    "strongest_pmi": 0.2,
    "log_prior": 0.4,
    "log_length": 0.4,
    "first_word": -1.0,
}

# Not fitted, as the outside model is a large pack's own.
TRANSFORMER = LSTM
TRANSFORMER_SHARE = 0.8
"""Its part in a blend with the LSTM."""
