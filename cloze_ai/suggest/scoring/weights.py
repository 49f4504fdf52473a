"""Every number that orders sentences: the log-odds that a reader finds the word, less costs.

The log-odds come from the gap model's own calibration, in `models/calibrations.py`.
"""

from ..problems import Fault

# Set by reading first picks on the development text, and by the trade between guessed gaps,
# length and names in its blind readings.
FAULTS = {
    Fault.FRAGMENT: 30.0,
    Fault.DEBRIS: 30.0,
    Fault.OPENER: 3.5,
    Fault.SPEECH: 2.5,
    Fault.LEANING: 0.7,
    Fault.FORMULA: 2.5,
    Fault.PARTICIPLE: 1.5,
    Fault.PRONOUN: 0.1,
    Fault.SENSITIVE: 2.0,
    Fault.NAME: 1.5,
    Fault.MORE_NAMES: 0.1,
    Fault.NUMBER: 0.2,
    Fault.ASIDE: 0.3,
    Fault.LONG: 0.07,
    Fault.SHORT: 0.3,
    Fault.UNKNOWN_WORD: 1.2,
    Fault.OTHER_READING: 1.5,
    Fault.OTHER_SENSE: 8.0,
    Fault.UNSURE_SENSE: 4.0,
    Fault.SEVERAL_SENSES: 1.5,
    Fault.UNSHOWN_SENSE: 3.0,
    Fault.UNLISTED_SENSE: 3.0,
    Fault.UNTRANSLATED: 0.5,
    Fault.UNLIKE_TRANSLATED: 0.5,  # twice this costs 3 points of guessability
    Fault.NOT_IN_TRANSLATION: 1.5,
    Fault.RARE_SENSE: 2.0,
    Fault.UNDEFINED: 8.0,
    Fault.DOUBTFUL_READING: 3.0,
    Fault.SPLIT: 0.3,
    Fault.OTHER_PHRASE: 6.0,
    Fault.REFLEXIVE: 1.5,
    Fault.OTHER_SCRIPT: 4.0,
}

# A word's rarity is -ln of its share of text: about 10 for the 2,000th word, 12 for the 8,000th.
EASY_RARITY, MOST_RARITY = 10.5, 12.0
"""The learner is taken to know the words that are commoner than the target, within these limits."""
RARITY_SPAN = 5.5
"""A word that is so much rarer than that is as hard as any."""
USUAL_LETTERS, LETTER_RARITY = 7, 0.3
"""Each further letter makes a word rarer than it was counted."""

FILMED = 3.0
"""What a line of the learner's film gains for its sound and frame. Not fitted: at 25% guessable it
is then as good as another sentence at 85%."""

MOST_LOG_ODDS = 4.0
"""The log-odds level off towards this either way. Once a reader would find the word, a plainer
sentence is worth more than a surer one."""

# In the skim: the worth of the root of a sentence's PMI, and the cost of a point
# of noise, set so that a name or a word too many costs about what it does above.
PREFILTER_PMI = 0.3
PREFILTER_NOISE = 0.12
SKIM_NEIGHBOUR, SKIM_FORM = 0.22, 0.25
"""The worth of the root of the best neighbour's PMI, and of the log of the form's frequency.
Fitted to the quick model's scores on the development words."""

# Set on the development words: how far each closer reading moves a sentence's score against
# the others', as a standard deviation.
RULES_SPREAD, QUICK_SPREAD, BEST_SPREAD, FULL_SPREAD, SENSE_SPREAD = 0.5, 0.6, 0.35, 0.05, 1.8
CAUTION, LATER_CAUTION = 1.5, 0.0
"""A sentence is read on if so many deviations would give it the first place, or a later one."""
POOR_SCORE = -2.0
"""No first card is taken with less until the search's whole effort is spent."""

# Not fitted: in the skim, what a spelling costs that is mostly another word, and what it gains
# after its own article ("ett får").
SKIM_UNSURE, SKIM_ARTICLE = 2.0, 1.0

# Set by reading the picks for pairs of homographs on the development text.
LEAST_SHARE = 0.5
"""A sentence is dropped if the word in it is less likely than this to be the one asked for."""
LEAST_SHARE_AT_FIRST = 0.2
"""The quick model's limit, where a better model will have the last word."""
SURE_SHARE = 0.9
"""A reading that is less likely than this is a doubtful one."""
KNOWN_SHARE = 0.2
"""A homograph counts as known if it is this likely to be a word that the learner knows."""

# Set by reading top-five lists on the development text: what a sentence loses for being like
# one above it.
LIKENESS = {"wording": 3.0, "neighbour": 0.9, "clue": 0.5, "form": 0.15, "sense": 0.2}
SAME_WORDING = 0.7
"""A sentence that shares more of its lemmas with one above it is a copy, and is dropped."""
STARTER_PLACES = 2
"""Of every five places in a list, where a corpus can fill the rest."""

# Not fitted: the rivals that the definition excludes are taken out whole, and a synonym that fits
# as well as the word costs half of this.
RULED_OUT, SYNONYMS = 1.0, 1.0
SYNONYM_HINT_SHARE = 0.25
"""A synonym with this share of the word's own probability brings a first-letter hint."""
POOR_GUESSABILITY = 0.3
"""A gap with less is hard to guess."""
