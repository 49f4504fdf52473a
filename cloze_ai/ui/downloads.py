"""What can be downloaded for a language, and installing it. No Qt here."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..files.progress import Progress, in_steps, part_of
from ..language.codes import language_name
from ..library import Item, Library, first_run
from ..library.catalogue import Offer, catalogue
from ..library.publishers import offers_for
from ..messages import tr
from .native_parts import CODECS, SPEECH, fetch_part, has_part, part_offer
from .runtime import load_runtime

KIND_LABELS = {
    "segmenter": tr("Segmenter"),
    "corpus": tr("Sentences"),
    "dictionary": tr("Dictionary"),
    "model": tr("Model"),
    "voice": tr("Voice"),
}
_VOICE_PARTS = CODECS, SPEECH


def _for_this_system(published: list[Offer]) -> list[Offer]:
    """The offers without a voice that cannot run here. A voice's size counts what it needs."""
    parts = [part_offer(key, "voice") for key in _VOICE_PARTS if not has_part(key)]
    size = sum(part.size for part in parts if part)
    return [
        replace(offer, size=offer.size + size) if offer.kind == "voice" else offer
        for offer in published
        if offer.kind != "voice" or all(parts)
    ]


def offers(language: str, own_language: str) -> list[Offer]:
    published = _for_this_system(offers_for(language, own_language or "en", catalogue()))
    segmenter = part_offer(language, "segmenter", language)
    return [segmenter, *published] if segmenter else published


def is_installed(offer: Offer, items: Sequence[Item]) -> bool:
    if offer.kind == "segmenter":
        return has_part(offer.language)
    if offer.kind == "voice" and not all(map(has_part, _VOICE_PARTS)):
        return False
    return any(item.name == offer.name for item in items)


def first_offers(items: Sequence[Item], language: str, own_language: str) -> list[Offer]:
    """What a first run lacks: the language's segmenter, and the library's first offers."""
    segmenter = part_offer(language, "segmenter", language)
    lacking = _for_this_system(first_run.first_offers(items, language, own_language))
    return [segmenter, *lacking] if segmenter and not has_part(language) else lacking


def install(library: Library, offer: Offer, folder: Path | None, progress: Progress) -> str:
    """Download an offer, or take a model's files from `folder`. Returns what to tell of it."""
    from ..library.downloads import download  # with all the readers, which is slow

    if offer.kind == "segmenter":
        fetch_part(offer.language, progress)
        return tr("The segmenter for {name} is installed.", name=language_name(offer.language))
    if offer.kind == "voice":
        for key, share in in_steps(_VOICE_PARTS, part_of(progress, 0, 0.5)):
            fetch_part(key, share)
        progress = part_of(progress, 0.5, 1)
    if offer.kind in ("model", "voice"):
        load_runtime()  # it is converted and tried out
    return download(library, offer, progress, folder=folder).summary()
