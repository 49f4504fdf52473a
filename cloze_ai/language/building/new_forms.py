"""Adding the forms of a few new sentences to a counted lexicon, so that their lemmas find them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ..language import Language
from ..lexicon import Form, Paradigm, shard_of
from ..tokens import fold
from .from_text import tagged_paradigms

Headwords = Callable[[str], Iterable[str]]
"""A function from a form to the words of which a dictionary lists it."""


def _met(texts: Sequence[str], language: Language, headwords: Headwords) -> Iterator[Paradigm]:
    if tags := Counter(tag for text in texts for tag in language.tokenizer.tags(text)):
        yield from tagged_paradigms(tags, language.rules)
        return
    for spelling in sorted({word for text in texts for word in language.words(text)}):
        if spelling.replace("-", "").isalpha() and not language.is_listed(spelling):
            yield from language.guessed_paradigms(spelling)
            for lemma in map(fold, headwords(spelling)):
                held = (word for word in language.lexicon.paradigms(lemma) if word.lemma == lemma)
                yield from (word.with_forms([Form(spelling)]) for word in held)


def with_new_forms(
    texts: Sequence[str], language: Language, headwords: Headwords
) -> list[Paradigm]:
    """The words of which the texts have forms that the lexicon lacks, each with all its forms."""
    changed: dict[tuple[str, str, str], Paradigm] = {}
    for word in _met(texts, language, headwords):
        listed = (one for one in language.lexicon.paradigms(word.lemma) if one.key == word.key)
        held = changed.get(word.key) or next(listed, None)
        if (joined := held.with_forms(word.forms) if held else word) != held:
            changed[word.key] = joined
    return list(changed.values())


def rewrite_lexicon(source: Path, target: Path, words: Iterable[Paradigm]) -> None:
    """Copy a lexicon, with these words in the place of any that have their keys."""
    changed: dict[str, list[bytes]] = defaultdict(list)
    for word in words:
        for name in {shard_of(form.spelling) for form in word.forms}:
            changed[name].append(word.line().encode())
    with ZipFile(source) as old, ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1) as new:
        shards = {name: old.read(name) for name in old.namelist()}
        for name, lines in changed.items():
            keys = tuple(line[: line.index(b"\t") + 1] for line in lines)
            rest = shards.get(name, b"").splitlines(keepends=True)
            shards[name] = b"".join([*(line for line in rest if not line.startswith(keys)), *lines])
        for name, shard in shards.items():
            new.writestr(name, shard)
