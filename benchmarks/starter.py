"""How much of a beginner's list the starter covers, and which of its gaps are hardest."""

import argparse

from cloze_ai.language.tokens import fold, token_spans
from cloze_ai.library import Library
from cloze_ai.starter import Starter
from cloze_ai.suggest import Options, Suggester

from .data import CACHE
from .judge import judge
from .word_sample import kelly_readings


def _gaps(language: str):
    for entry in Starter(language):
        forms = {fold(form.split()[0]) for form in (entry.word, *entry.inflections)}
        for text in entry.senses[0].examples:
            spans = [(a, b) for a, b in token_spans(text) if fold(text[a:b]) in forms]
            if spans:
                yield entry.word, (text, (spans[0],))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hardest", choices=["sv", "en"], help="list what the judge misses most")
    if language := parser.parse_args().hardest:
        words, gaps = zip(*_gaps(language), strict=True)
        verdicts = judge(language, gaps)
        print(f"The judge fills {sum(v.filled for v in verdicts)} of {len(gaps)} gaps")
        for i in sorted(range(len(gaps)), key=lambda i: verdicts[i].log_probability)[:150]:
            print(f"{verdicts[i].log_probability:.1f} {words[i]} | {gaps[i][0]}")
        return
    suggester, readings = Suggester(Library(CACHE / "empty"), "sv"), kelly_readings("A1")
    found = (
        suggester.suggest(r.lemma, Options(1, hurry=True, sound_first=True), reading=r).suggestions
        for r in readings
    )
    missed = [
        r.lemma
        for r, best in zip(readings, found, strict=True)
        if not (best and best[0].definition and not best[0].is_doubtful)
    ]
    print(f"{len(readings) - len(missed)} of {len(readings)} Kelly A1 words; missed: {missed}")


if __name__ == "__main__":
    main()
