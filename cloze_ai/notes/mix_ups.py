"""The pairs of words that typed answers have mixed up. They stay on this computer."""

from .local_files import read_local, update_local

SUFFIX = ".cloze-ai-mix-ups.json"
_MOST_PAIRS = 200

Pair = tuple[str, str]


def mix_ups(collection: str, language: str) -> dict[Pair, int]:
    """How often each pair of a language was mixed up, the latest last."""
    try:
        rows = read_local(collection, SUFFIX).get(language, [])
        return {(str(one), str(other)): int(times) for one, other, times in rows}
    except (TypeError, ValueError):
        return {}


def note_mix_up(collection: str, language: str, wanted: str, typed: str) -> int:
    """Count that one word was typed for another. Returns the pair's count, either way round."""
    pairs = mix_ups(collection, language)
    times = pairs.pop((wanted, typed), 0) + pairs.pop((typed, wanted), 0) + 1
    _save(collection, language, pairs | {(wanted, typed): times})
    return times


def forget_mix_up(collection: str, language: str, pair: Pair) -> None:
    pairs = mix_ups(collection, language)
    _save(collection, language, {one: pairs[one] for one in pairs if set(one) != set(pair)})


def _save(collection: str, language: str, pairs: dict[Pair, int]) -> None:
    rows = [[*pair, times] for pair, times in pairs.items()]
    update_local(collection, SUFFIX, {language: rows[-_MOST_PAIRS:]})
