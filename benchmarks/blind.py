"""First picks with the word hidden, for a reader to guess: the test for a pack that the judge made.

Without GUESSES it prints the gaps. With a file of one guess a line it counts the right ones.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from cloze_ai.files.documents import read_lines
from cloze_ai.suggest import Options, Suggester

from .word_sample import bare_library, sample_words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pack", type=Path)
    parser.add_argument("guesses", type=Path, nargs="?")
    given = parser.parse_args()
    library = bare_library("sv", "test")
    suggester = Suggester(library, "sv", pack=given.pack)
    answers, seconds = [], []
    for word in sample_words(library, "sv", 100):
        start = time.perf_counter()
        picks = suggester.suggest(word.target.lemma, Options(1), reading=word.reading).suggestions
        seconds.append(time.perf_counter() - start)
        text, (left, right) = (picks[0].sentence, picks[0].gaps[0]) if picks else ("", (0, 0))
        answers.append(text[left:right].lower())
        if not given.guesses:
            print(len(answers), f"{text[:left]}___{text[right:]}")
    print(f"Seconds a word: median {np.median(seconds):.2f}, longest {max(seconds):.2f}")
    if given.guesses:
        pairs = zip(read_lines(given.guesses), answers, strict=True)
        print(f"{sum(guess.lower() == answer for guess, answer in pairs)} of {len(answers)} right")


if __name__ == "__main__":
    main()
