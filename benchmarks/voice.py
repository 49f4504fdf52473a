"""How well the English voice is understood, and what a recorded card costs.

    python -m benchmarks.voice [--part dev] [-n 50]

The cards are the planner's, for seeded words, from the learner's English library.
"""

import argparse
import io
import random
import re
import statistics
import time

import av
import numpy as np

from cloze_ai.cards.card import Card, Word, enrich
from cloze_ai.cards.recording import Recorder
from cloze_ai.library.downloads import download
from cloze_ai.library.voices import voice_named
from cloze_ai.suggest import Options, Suggester

from .learner_library import learner_library

WHISPER = "openai/whisper-base"


def samples_of(mp3: bytes) -> np.ndarray:
    resampler = av.AudioResampler("flt", "mono", 16_000)
    with av.open(io.BytesIO(mp3)) as file:
        frames = [part for frame in file.decode(audio=0) for part in resampler.resample(frame)]
    return np.concatenate([frame.to_ndarray()[0] for frame in frames])


def errors(wanted: list[str], heard: list[str]) -> int:
    """The edit distance in words."""
    row = list(range(len(heard) + 1))
    for i, word in enumerate(wanted, 1):
        before, row = row, [i]
        for j, other in enumerate(heard):
            row.append(min(before[j] + (word != other), before[j + 1] + 1, row[-1] + 1))
    return row[-1]


def recognise(label: str, recordings: dict[str, bytes]) -> None:
    from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

    logging.set_verbosity_error()
    processor = WhisperProcessor.from_pretrained(WHISPER)
    model = WhisperForConditionalGeneration.from_pretrained(WHISPER)
    wrong = total = 0
    for text, mp3 in recordings.items():
        features = processor(samples_of(mp3), sampling_rate=16_000, return_tensors="pt")
        ids = model.generate(features.input_features, language="en", max_new_tokens=80)
        heard = processor.batch_decode(ids, skip_special_tokens=True)[0]
        wanted, got = (re.findall(r"\w+", processor.tokenizer.normalize(t)) for t in (text, heard))
        if count := errors(wanted, got):
            print(f"  {text} →{heard}")
        wrong, total = wrong + count, total + len(wanted)
    print(f"{label}: {total - wrong} of {total} words ({1 - wrong / total:.1%})")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--part", choices=("dev", "test"), default="test")
    parser.add_argument("-n", type=int, default=50, help="cards of one sentence")
    parser.add_argument("--rotating", type=int, default=15, help="of them, also with three")
    parser.add_argument("--words", type=int, default=0, help="lone words to recognise")
    parser.add_argument("--costs-only", action="store_true", help="recognise nothing")
    arguments = parser.parse_args()
    library = learner_library("en")
    download(library, voice_named("voice-en"))
    suggester = Suggester(library, "en")
    words = sorted(suggester.commonest(3000) - suggester.commonest(300))
    random.Random(0).shuffle(words)
    found = (
        suggester.suggest(word, Options(count=3)).suggestions
        for word in words[arguments.part == "test" :: 2]
    )
    sound = (each for each in found if len(each) == 3 and not each[0].is_doubtful)
    cards = [next(sound) for _ in range(arguments.n)]
    recorded = {}
    for count, chosen in ((1, cards), (3, cards[: arguments.rotating])):
        recorder, costs = Recorder(library, "en"), []
        Recorder(library, "en").record(enrich(Card(Word(""), cards[0][0])))  # loads the voice
        for first, *others in chosen:
            wall, cpu = time.perf_counter(), time.process_time()
            draft = recorder.record(enrich(Card(Word(first.word), first, (*others[: count - 1],))))
            files = [draft.audio, *(media.sound for media in draft.media_in_order)]
            size = sum(len(file.data) for file in files if file) / 1000
            costs.append((time.perf_counter() - wall, time.process_time() - cpu, size))
            recorded[first] = files
        for name, values in zip(("s", "CPU s", "kB"), zip(*costs, strict=True), strict=False):
            median = statistics.median(values)
            print(f"{count} a card: median {median:.2f} {name}, most {max(values):.2f}")
    if arguments.costs_only:
        return
    recognise("Sentences", {s.sentence: files[1].data for s, files in recorded.items() if files[1]})
    if lone := list(recorded.items())[: arguments.words]:
        recognise("Lone words", {s.word: files[0].data for s, files in lone if files[0]})
    print("Left out:", *recorder.problems)


if __name__ == "__main__":
    main()
