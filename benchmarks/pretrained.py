"""A converted model beside the publisher's in PyTorch: the cost of int8, and MSR's questions."""

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from cloze_ai.corpus.search import CorpusFile
from cloze_ai.models.interface import Blank, MaskQuery
from cloze_ai.models.transformer import masked_lm_in
from cloze_ai.suggest.given_gap import fill_blanks, score_file
from cloze_ai.suggest.resources import load_resources
from cloze_ai.training.evaluation.questions import accuracy, read_questions

from .data import DATA
from .installed import MODELS, transformer
from .judge import load
from .word_sample import bare_library

_GAPS = 500


def _masked(pieces: list[int], spans, blank: Blank, mask: int) -> Iterator[MaskQuery]:
    ((start, end),) = blank.spans
    hidden = [i for i, (a, b) in enumerate(spans) if a < end and start < b]
    for done, place in enumerate(hidden):
        shown = (mask if i in hidden[done:] else piece for i, piece in enumerate(pieces))
        yield MaskQuery(tuple(shown), place, pieces[place])


def _unquantised(name: str, blanks: Sequence[Blank]) -> np.ndarray:
    """Each word's pieces are filled from left to right."""
    import torch

    tokenizer, model = load(MODELS[name].repository)
    losses, last = [], (None, None)
    for blank in blanks:
        cut = tokenizer(blank.text, return_offsets_mapping=True)
        losses.append(0.0)
        for asked in _masked(cut.input_ids, cut.offset_mapping, blank, tokenizer.mask_token_id):
            if last[0] != asked.shown:  # a question's choices share most of theirs
                with torch.no_grad():
                    state = model.base_model(torch.tensor([asked.shown]))[0][0, asked.place]
                    last = asked.shown, model.lm_head(state).log_softmax(0)
            losses[-1] -= float(last[1][asked.answer])
    return np.array(losses)


def _int8(folder: Path, blank: Blank) -> float:
    filler = masked_lm_in(folder)
    (cut,) = filler.encode([blank.text])
    asked = list(_masked(cut.pieces, cut.spans, blank, filler.mask))
    return -sum(float(row[q.answer]) for q, row in zip(asked, filler.fill(asked), strict=True))


def _cost(name: str, code: str) -> None:
    library, chance = bare_library(code, "test"), random.Random(1)
    language, blanks = load_resources(library, code).language, []
    for text in chance.sample(list(CorpusFile(library.items("corpus")[0].path).texts()), 2 * _GAPS):
        words = [(a, b) for a, b in language.spans(text) if b - a > 3 and text[a:b].islower()]
        blanks += [Blank(text, (chance.choice(words),))] if words and len(text) < 200 else []
    full = _unquantised(name, blanks[:_GAPS])
    more = [_int8(transformer(name, code).folder, blank) for blank in blanks[:_GAPS]] - full
    print(f"{len(full)} gaps at {full.mean():.3f} nats: int8 adds {more.mean():.3f}", end="")
    print(f", and moves one by {np.abs(more).mean():.3f} on average", flush=True)


def _msr(name: str) -> None:
    questions = read_questions(DATA / "en/msr/testing_data.csv", DATA / "en/msr/test_answer.csv")
    gaps = [(question.sentence, words) for question in questions for words in question.choices]
    with TemporaryDirectory() as folder:
        path = Path(folder, "gaps.jsonl")
        lines = (json.dumps({"sentence": text, "word": word}) for text, (word,) in gaps)
        path.write_text("\n".join(lines), "utf-8")
        library = bare_library("en", "test")
        for model, pack in (("the bundled model", None), (name, transformer(name, "en").folder)):
            losses = np.array(
                [row["cross_entropy"] for row in score_file(path, library, "en", pack)]
            )
            print(f"MSR through score, {model}: {accuracy(questions, -losses):.1%}", flush=True)
    blanks = [Blank(text, tuple(spans)) for text, spans in (fill_blanks(*gap) for gap in gaps)]
    print(f"MSR, unquantised: {accuracy(questions, -_unquantised(name, blanks)):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=list(MODELS))
    name = parser.parse_args().model
    _cost(name, MODELS[name].language or "sv")
    if MODELS[name].language == "en":
        _msr(name)


if __name__ == "__main__":
    main()
