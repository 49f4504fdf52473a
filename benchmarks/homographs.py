"""How often the right homograph is read from untagged text, against Talbanken's own tags."""

import argparse
from itertools import product

import numpy as np

from cloze_ai.corpus.readers import read_corpus
from cloze_ai.files.manifest import BUNDLED
from cloze_ai.language.tags import CONTENT_CLASSES, gender
from cloze_ai.language.tokens import fold
from cloze_ai.models.lstm import Blank
from cloze_ai.models.pack import Pack
from cloze_ai.ranking import homographs

from .data import DATA


def ambiguous_gaps(pack: Pack, name: str):
    """Content words whose spelling has two content readings, the right one among them."""
    for sentence in read_corpus(DATA / name):
        tokens = [tag.form for tag in sentence.tags]
        for i, tag in enumerate(sentence.tags):
            paradigms = pack.lexicon.paradigms(fold(tag.form))
            keys = {p.key for p in paradigms if p.word_class in CONTENT_CLASSES}
            right = fold(tag.lemma or "_"), tag.word_class, gender(tag.word_class, tag.features)
            if len(keys) > 1 and right in keys:
                yield Blank(tokens, i), paradigms, right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dev", action="store_true", help="try the powers on the dev set")
    dev = parser.parse_args().dev
    pack = Pack(BUNDLED / "sv")
    name = "sv/annotated/talbanken-dev.conllu.xz" if dev else "sv/test/talbanken-test.conllu.xz"
    blanks, paradigms, right = zip(*ambiguous_gaps(pack, name), strict=True)
    guesses = pack.model.guess(pack.model.read(blanks), [b.answer for b in blanks], quick=True)
    lifts = pack.grammar.lifts(guesses.shares)
    usual = np.array([found[0].key == key for found, key in zip(paradigms, right, strict=True)])
    print(f"{len(blanks)} ambiguous forms; the commonest reading is right for {usual.mean():.1%}")
    used = [(homographs.CONTEXT_POWER, homographs.COUNT_POWER)]
    for powers in product((1, 1.5, 2), (0.5, 0.75, 1)) if dev else used:
        homographs.CONTEXT_POWER, homographs.COUNT_POWER = powers
        read = (
            pack.grammar.analyses(fold(blank.tokens[blank.position]), found, lift)[0].paradigm.key
            for blank, found, lift in zip(blanks, paradigms, lifts, strict=True)
        )
        hits = np.array([key == wanted for key, wanted in zip(read, right, strict=True)])
        rest = hits[~usual]
        print(f"powers {powers}: {hits.mean():.1%}; {rest.mean():.1%} of the {len(rest)} others")


if __name__ == "__main__":
    main()
