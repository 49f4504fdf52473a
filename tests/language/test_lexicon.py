"""Look-ups in the lexicon's shards."""

import random

from cloze_ai.language.building.paradigms import write_lexicon
from cloze_ai.language.lexicon import Form, Lexicon, Paradigm


def test_a_spelling_finds_just_the_words_that_hold_it(tmp_path):
    dice = random.Random(1)

    def spelling():
        return "".join(dice.choices("aaaaö猫", k=dice.randint(1, 12)))  # many share their opening

    words = [
        Paradigm(f"{spelling()}{n}", "noun", "", tuple(Form(spelling(), name, n) for name in "xyz"))
        for n in range(300)
    ]
    write_lexicon(tmp_path / "lexicon.zip", words)
    lexicon = Lexicon(tmp_path / "lexicon.zip")
    for asked in ("", "|", "\t", "\0", *(spelling() for _ in range(1000))):
        holding = [word for word in words if word.weight(asked)]
        assert sorted(lexicon.paradigms(asked), key=lambda word: word.count) == holding
        assert lexicon.knows(asked) == bool(holding)
