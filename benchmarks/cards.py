"""First cards as a batch makes them, front and back, for a reader to judge.

A card's warnings go to standard error, so that the reader does not see them.
"""

import argparse
import sys

from cloze_ai.suggest import Options, Suggester, Suggestion

from .installed import transformer
from .learner_library import MODEL, everyday_words, learner_library

# Model-written. The first 50 that have a sentence count.
PHRASES = """tycka om, ta hand om ngn, ta reda på ngt, hålla med (ngn), komma ihåg, ge upp,
känna igen, känna till, stänga av, sätta på, slå upp, stiga upp, gå ut, komma överens, ta av sig,
hälsa på, bry sig om ngt, gifta sig, lära sig, känna sig, sätta sig, lägga sig, skynda sig,
bestämma sig, raka sig, röra sig, visa sig, lita på ngn, bero på, se ut, se till, hitta på,
hålla på, lägga till, lägga av, ställa upp, ställa in, skjuta upp, ta emot, ta bort, ta med,
ta slut, gå sönder, gå med på ngt, komma fram, komma på, råka ut för, tala om, äga rum,
se fram emot ngt, fylla i, ringa upp, växa upp, slå ihjäl, dela ut, följa med, höra av sig,
ha råd, ha rätt, i alla fall, till exempel, för det mesta, på grund av, så småningom, till slut"""


def _card(found: Suggestion) -> str:
    text = found.sentence
    for start, end in reversed(found.gaps):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return f"{text} | {found.definition} ({found.form}) | {found.word}: {found.grammar}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=list(MODEL))
    parser.add_argument("--quick", action="store_true", help="with no download")
    parser.add_argument("--phrases", action="store_true")
    parser.add_argument("--dev", action="store_true", help="the words to tune on")
    parser.add_argument("--skip", type=int, default=0, help="so many words, for a fresh draw")
    given = parser.parse_args()
    code, count = given.language, 50 if given.phrases else 100
    pack = None if given.quick else transformer(MODEL[code], code).folder
    suggester = Suggester(learner_library(code), code, pack=pack)
    words = dict.fromkeys(word.lemma for word in everyday_words(code, dev=given.dev))
    queries = PHRASES.replace("\n", " ").split(", ") if given.phrases else list(words)[given.skip :]
    results = (suggester.suggest(query, Options(3, hurry=given.quick)) for query in queries)
    cards = ((r.query, r.suggestions[0]) for r in results if r.suggestions)
    for number, (query, found) in zip(range(1, count + 1), cards, strict=False):
        print(f"{number}\t{query}\t{_card(found)}", flush=True)
        print(f"{number}\t{'; '.join(found.warnings)}", file=sys.stderr)


if __name__ == "__main__":
    main()
