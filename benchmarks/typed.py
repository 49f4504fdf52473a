"""How typed answers are judged: synonyms against hard wrong words, and slips against real words."""

import argparse
import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from cloze_ai.cards.card import Word
from cloze_ai.cards.plan import Plan, PlanRules
from cloze_ai.dictionary.glosses import all_glosses
from cloze_ai.language.tokens import fold
from cloze_ai.models.interface import Blank
from cloze_ai.suggest import Options, Suggester
from cloze_ai.suggest.answers.gap_word import GapWord, Question
from cloze_ai.suggest.answers.judge import judge
from cloze_ai.suggest.answers.likely import likely_answers
from cloze_ai.suggest.answers.verdicts import Verdict, answer_key
from cloze_ai.suggest.gap import guess_gaps
from cloze_ai.suggest.resources import Resources, load_resources
from cloze_ai.suggest.scoring.rivals import rivals_to_show

from .installed import with_model
from .languages import _library
from .learner_library import everyday_words

MODELS = {"sv": "multilingual", "en": "english", "es": "multilingual"}
_TENTH = -2.3


def items(code: str, part: str) -> Iterator[tuple[Question, dict[str, bool]]]:
    """Each question, with some answers and whether each is a synonym."""
    path = Path(__file__).with_name("typed_answers") / f"{code}-{part}.txt"
    for line in path.read_text("utf-8").splitlines() if path.exists() else ():
        marked, synonyms, wrong = line.split(" | ")
        before, word, after = re.split(r"[\[\]]", marked)
        labels = dict.fromkeys(synonyms.split(", "), True) | dict.fromkeys(wrong.split(", "), False)
        labels.pop("", None)
        yield Question(before + word + after, ((len(before), len(before + word)),)), labels


def _shares_a_gloss(one: str, other: str, resources: Resources) -> bool:
    """The plain baseline: any senses of the two lemmas share a gloss or list each other."""

    def names(spelling: str) -> set[str]:
        lemma = resources.language.lemma(fold(spelling))
        senses = [s for entries in resources.entries([lemma]) for e in entries for s in e.senses]
        return all_glosses(senses) | {word for sense in senses for word in sense.synonyms} | {lemma}

    return bool(names(one) & names(other))


def _fits_the_gap(blank: Blank, other: str, resources: Resources) -> bool:
    """The other baseline: the gap model finds the word a tenth as likely as the answer."""
    own, theirs = resources.quick_model.fits(blank, [fold(blank.first_word), fold(other)])
    return theirs - own > _TENTH


def _slips(key: str, letters: str) -> set[str]:
    cuts = [(key[:place], key[place:]) for place in range(len(key) + 1)]
    changed = {a + letter + b[skip:] for a, b in cuts for letter in letters for skip in (0, 1)}
    return (changed | {a + b[1:] for a, b in cuts}) - {key}


def measure(code: str, part: str, counts: Counter[tuple[str, str]], *, pretrained: bool) -> None:
    resources, chance = load_resources(_library(code), code), random.Random(1)
    large = with_model(resources, MODELS[code]) if pretrained else None
    letters = "".join(
        sorted(set(filter(str.isalpha, "".join(resources.language.vocabulary.words[4:2000]))))
    )

    def count(way: str, kind: str, is_so: bool) -> None:
        for name in (kind, f"{kind} {code}"):
            counts[way, name] += is_so
            counts[way, f"of {name}"] += 1

    for question, labels in items(code, part):
        word = GapWord(question, resources)
        rivals = rivals_to_show(guess_gaps(resources.quick_model, [word.gap])[0])[:4]
        stored = likely_answers(word, rivals)
        for typed, is_synonym in labels.items():
            start = time.process_time()
            said = {"judge": judge(GapWord(question, resources), typed).verdict}
            counts["judge", "ms"] += round(1000 * (time.process_time() - start))
            said["stored"] = stored.judge(typed).verdict
            if large:
                said["judge, pretrained"] = judge(GapWord(question, large), typed).verdict
            kind = "synonyms" if is_synonym else "wrong"
            for way, verdict in said.items():
                count(way, kind, verdict is Verdict.SYNONYM)
                count(way, "called typo", verdict is Verdict.TYPO)
            count("any shared gloss", kind, _shares_a_gloss(word.wanted, typed, resources))
            count("fits the gap", kind, _fits_the_gap(word.gap.blank, typed, resources))
        slips = sorted(_slips(answer_key(word.wanted), letters))
        real = set(filter(resources.language.is_listed, slips))
        for typed in real:
            is_typo = stored.judge(typed).verdict is Verdict.TYPO
            is_seen = typed in resources.language.vocabulary.index or resources.has(typed)
            count(
                "stored", "word in use called typo" if is_seen else "rare word called typo", is_typo
            )
        for typed in chance.sample([slip for slip in slips if slip not in real], 3):
            count("stored", "typos", stored.judge(typed).verdict is Verdict.TYPO)
            count("judge", "typos", judge(word, typed).verdict is Verdict.TYPO)


def storing(count: int) -> None:
    """The CPU time of a Swedish batch with no pretrained model, and that of its stored answers."""
    suggester, words = Suggester(_library("sv"), "sv"), everyday_words("sv", dev=False)[:count]
    start = time.process_time()
    plan = Plan(
        [Word(w.lemma, reading=w) for w in words], suggester, Options(), PlanRules(rotate=3)
    )
    plan.run()
    sentences = [one for draft in plan.drafts().values() for one in draft.sentences]
    planned = time.process_time()
    print(f"{len(sentences)} sentences: {planned - start:.2f} s to plan")
    for quick in (True, False):
        start = time.process_time()
        for one in sentences:
            one.answers(one, quick=quick).as_json()
        print(f"{time.process_time() - start:.2f} s to store their answers, {quick=}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dev", action="store_true", help="the items for tuning")
    parser.add_argument("--quick", action="store_true", help="without the pretrained model")
    parser.add_argument("--lookalikes", action="store_true", help="words of one translation")
    parser.add_argument("--storing", type=int, metavar="WORDS", help="time a batch instead")
    arguments, counts = parser.parse_args(), Counter[tuple[str, str]]()
    if arguments.storing:
        storing(arguments.storing)
        return
    part = ("lookalike-" if arguments.lookalikes else "") + ("dev" if arguments.dev else "test")
    for code in MODELS:
        measure(code, part, counts, pretrained=not arguments.quick)
    for way, kind in sorted(counts):
        if total := counts[way, f"of {kind}"]:
            print(f"{way:20}{kind:32}{counts[way, kind]:4} of {total}")
    print(f"{counts['judge', 'ms'] / counts['judge', 'of called typo']:.0f} ms for a verdict")


if __name__ == "__main__":
    main()
