"""Every number that orders sentences: the log-odds that a reader finds the word, less costs.

The log-odds come from the gap model's own calibration, in `models/calibrations.py`.
"""

# Set by reading first picks on the development text, and by the trade between guessed gaps,
# length and names in its blind readings.
FAULTS = {
    "fragment": 30.0,
    "debris": 30.0,
    "opener": 3.5,
    "speech": 2.5,
    "leaning": 0.4,
    "formula": 2.5,
    "participle": 1.5,
    "abbreviation": 0.3,
    "pronoun": 0.1,
    "sensitive": 2.0,
    "name": 0.35,
    "more names": 0.1,
    "number": 0.1,
    "aside": 0.3,
    "rare word": 0.05,
    "long": 0.04,
    "short": 0.3,
    "unknown word": 0.7,
    "other reading": 1.5,
    "other sense": 8.0,
    "unsure sense": 4.0,
    "rare sense": 2.0,
    "undefined": 1.5,
    "idiom": 2.5,
    "doubtful reading": 3.0,
    "split": 0.3,
    "other phrase": 6.0,
    "reflexive": 1.5,
    "other script": 4.0,
}

MOST_LOG_ODDS = 8.0
"""Either way, so that no model's liking lifts a fragment above a whole sentence."""

# Before the model has read a sentence: the worth of the root of its PMI, and the cost of a point
# of roughness, set so that a name or a word too many costs about what it does above.
PREFILTER_PMI = 0.3
PREFILTER_ROUGHNESS = 0.12
HOPELESS = 1.0
"""The model is spared a sentence that promises so much less than the last one that is needed."""

# Not fitted: before the model has read it, what a spelling costs that is mostly another word, in
# the skim and after the rules, and what it gains after its own article ("ett får").
SKIM_UNSURE, USUALLY_ANOTHER_WORD, SKIM_ARTICLE = 2.0, 1.0, 1.0

# Set by reading the picks for pairs of homographs on the development text.
LEAST_SHARE = 0.5
"""A sentence is dropped if the word in it is less likely than this to be the one asked for."""
LEAST_SHARE_AT_FIRST = 0.2
"""The same for the quick model, where a better one will have the last word."""
SURE_SHARE = 0.9
"""Under this, the reading is a doubtful one."""
KNOWN_SHARE = 0.2
"""A homograph counts as known if it is this likely to be a word that the learner knows."""

# Set by reading top-five lists on the development text: what a sentence loses for being like
# one above it.
LIKENESS = {"wording": 3.0, "neighbour": 0.9, "clue": 0.5, "form": 0.15, "sense": 0.2}
SAME_WORDING = 0.7
"""With a larger share of its lemmas in common, it is a copy and is dropped."""

SURE_SENSE = 0.8
"""Under this probability, the next bare gloss is shown too."""
LEAST_SENSE = 0.55
"""Under this, the card is marked."""

# Not fitted: the rivals that the definition excludes are taken out whole, and a synonym that fits
# as well as the word costs half of this.
RULED_OUT, SYNONYMS = 1.0, 1.0
SYNONYM_HINT_SHARE = 0.25
"""A synonym with this share of the word's own probability brings a first-letter hint."""
POOR_GUESSABILITY = 0.3
