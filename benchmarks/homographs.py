"""How often the right homograph is read from untagged text, against Talbanken's own tags."""

import argparse
from copy import copy
from functools import cache

import numpy as np

from cloze_ai.corpus.readers import read_corpus
from cloze_ai.files.manifest import BUNDLED
from cloze_ai.language.homographs import analyses
from cloze_ai.language.language import Language
from cloze_ai.language.tags import CONTENT_CLASSES, gender
from cloze_ai.language.tokens import fold
from cloze_ai.models.interface import Blank
from cloze_ai.models.pack import Pack
from cloze_ai.suggest.resources import Resources
from cloze_ai.suggest.words.look_up import look_up

from .data import DATA
from .installed import with_model


def ambiguous_gaps(language: Language, name: str):
    """Content words whose spelling has two content readings, the right one among them.

    That is in the lexicon's file as it stands, so that mending it changes no question.
    """
    for sentence in read_corpus(DATA / name):
        words, end = [fold(tag.form) for tag in sentence.tags], 0
        for i, tag in enumerate(sentence.tags):
            start = sentence.text.index(tag.form, end)
            end = start + len(tag.form)
            paradigms = language.lexicon.paradigms(words[i])
            keys = {p.key for p in paradigms if p.word_class in CONTENT_CLASSES}
            right = fold(tag.lemma or "_"), tag.word_class, gender(tag.word_class, tag.features)
            if len(keys) > 1 and right in keys:
                yield Blank(sentence.text, ((start, end),)), words, i, right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dev", action="store_true", help="the set to tune on")
    parser.add_argument("--model", default="lstm", help="or a pretrained one, by its name")
    given = parser.parse_args()
    dev = given.dev
    pack = Pack(BUNDLED / "sv")
    language, bare = pack.language, copy(pack.language)
    bare.contexts = None
    name = "sv/annotated/talbanken-dev.conllu.xz" if dev else "sv/test/talbanken-test.conllu.xz"
    blanks, sentences, places, right = zip(*ambiguous_gaps(language, name), strict=True)
    lstm = pack.model
    resources = with_model(Resources(language, lstm, lstm), given.model)
    guesses = resources.best_model.guess(blanks, quick=not resources.has_two_models)
    rivals = [guess.rivals[0] for guess in guesses]
    gaps = list(zip(sentences, places, rivals, right, strict=True))
    possible = cache(lambda word: look_up(word, resources).attested)  # as in one's own sentence
    usual = np.mean([language.lexicon.paradigms(w[i])[0].key == key for w, i, _, key in gaps])
    print(f"{len(blanks)} ambiguous forms; the commonest reading is right for {usual:.1%}")
    for method, reader, with_rivals in (
        ("Neighbours and the gap model", language, True),
        ("Neighbours alone", language, False),
        ("The gap model alone", bare, True),
    ):
        read = (
            analyses(reader, w, i, possible(w[i]), own if with_rivals else {})[0]
            for w, i, own, _ in gaps
        )
        hits = [found.paradigm.key == key for found, key in zip(read, right, strict=True)]
        print(f"{method}: {np.mean(hits):.1%}")


if __name__ == "__main__":
    main()
