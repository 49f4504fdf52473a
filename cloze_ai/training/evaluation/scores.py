"""All the tests that one `cloze-ai evaluate` asks for."""

from collections.abc import Sequence
from pathlib import Path

from ...models.pack import Pack
from ...models.transformer import Transformer
from ...suggest.resources import best_of
from .held_out import score_text
from .norms import read_norms, score_norms
from .questions import read_questions, score_questions


def evaluate(
    pack: Pack,
    large: Transformer | None,
    texts: Sequence[Path],
    norms: Path | None = None,
    questions: Path | None = None,
    answers: Path | None = None,
) -> dict[str, dict[str, float]]:
    """The figures of each test, by a title that is a JSON key and so is not translated."""
    # The tables are read first, so that a fault in one shows before any long work.
    shares = read_norms(norms) if norms else {}
    asked = read_questions(questions, answers) if questions else []
    language, model = pack.language, best_of(pack.model, large)
    scores = {f"Content words of {path.name}": score_text(pack, path, large) for path in texts}
    if norms:
        scores[f"Human pair test on {norms.name}"] = score_norms(language, model, shares)
    if questions:
        scores[f"Questions in {questions.name}"] = score_questions(language, model, asked)
    return scores
