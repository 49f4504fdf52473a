"""What `cloze-ai report` shows: how a pack learnt, and what it makes of the user's corpora."""

import json
import random
from collections import defaultdict

from ..corpus.search import CorpusFile
from ..corpus.sentence import Sentence
from ..errors import ClozeError
from ..files.pack_files import loading
from ..files.progress import Progress
from ..messages import tr
from ..models.pack import Pack
from ..starter import SOURCE
from ..suggest.gap import GuessedGap, guess_gaps
from ..suggest.given_gap import gap_at
from ..suggest.resources import Resources
from ..suggest.rules.fair_gaps import in_name
from ..suggest.rules.form_rules import form_faults, stands_alone
from ..suggest.scoring.score import guessability
from ..suggest.words.passage import Passage
from .evaluation.held_out import is_content_word
from .page import ReportPage, ScoredGap, add_easiest, add_loss_by_length, add_text_plots

_GOOD = 0.5


def _samples(resources: Resources, size: int) -> dict[str, list[str]]:
    samples = {item.name: CorpusFile(item.path).sample(size) for item in resources.corpora}
    if resources.starter:
        texts = [text for entry in resources.starter for text in entry.senses[0].examples]
        samples[SOURCE] = random.Random(1).sample(texts, min(size, len(texts)))
    return {name: texts for name, texts in samples.items() if texts}


def _guessed_gaps(pack: Pack, texts: list[str]) -> list[GuessedGap]:
    gaps = [
        gap_at(passage, (i,))
        for passage in (Passage(Sentence(text), pack.language) for text in texts)
        for i in passage.words
        if is_content_word(passage.folded[i], pack)
        and i not in passage.names
        and not in_name(passage, i)
    ]
    return guess_gaps(pack.model, gaps)


def _standing(guessed: list[GuessedGap], sentences: int) -> tuple[float, float]:
    """The share of sentences that would make a good card, and the mean best guessability."""
    best: defaultdict[Passage, float] = defaultdict(float)
    for scored in guessed:
        best[scored.gap.passage] = max(best[scored.gap.passage], guessability(scored))
    good = [p for p in best if best[p] >= _GOOD and stands_alone(form_faults(p))]
    return len(good) / sentences, sum(best.values()) / sentences


def report_page(pack: Pack, resources: Resources, size: int, progress: Progress) -> ReportPage:
    samples = _samples(resources, size)
    if not samples:
        raise ClozeError("{code}: no corpus is switched on; import one", code=pack.language.code)
    standings, gaps = {}, {}
    for done, (name, texts) in enumerate(samples.items()):
        progress(done / len(samples))
        guessed = _guessed_gaps(pack, texts)
        standings[name] = _standing(guessed, len(texts))
        gaps[name] = [
            ScoredGap(t.gap.passage.tokens, t.gap.places[0], t.guess.cross_entropy) for t in guessed
        ]

    page = ReportPage(tr("Cloze AI report: {name}", name=pack.manifest["name"]))
    page.heading(tr("Which corpus gives the most guessable sentences"))
    rule = tr(
        "A good sentence stands alone and has a gap of at least {least:.0%} guessability.",
        least=_GOOD,
    )
    page.paragraph(rule)
    header = tr("Corpus"), tr("Sentences sampled"), tr("Good sentences"), tr("Best gap, on average")
    ranked = sorted(standings, key=standings.__getitem__, reverse=True)
    shares = {name: [f"{share:.0%}" for share in standings[name]] for name in ranked}
    page.table(header, [(name, f"{len(samples[name]):,}", *shares[name]) for name in ranked])
    with loading(pack.folder / "curve.json") as path:
        checks = json.loads(path.read_bytes())
        keys = {tr("Held-out words"): "dev_loss", tr("Training, sampled"): "sampled_loss"}
        curves = {name: [(c["tokens"] / 1e6, c[key]) for c in checks] for name, key in keys.items()}
    page.heading(tr("Learning curves"))
    page.lines(tr("Million tokens seen"), tr("Cross-entropy, nats"), curves)
    add_text_plots(page, pack, samples)
    page.heading(tr("Cross-entropy by sentence length"))
    add_loss_by_length(page, gaps)
    for name, of_corpus in gaps.items():
        page.heading(tr("The easiest gaps: {name}", name=name))
        add_easiest(page, of_corpus)
    return page
