"""Finding Korean words in an index that holds them with their particles: 학교 in 학교에서는.

The index is asked for every term that opens with the word. Most of those are other words, and the
analyser is slow, so a pattern first keeps the sentences in which the rest can be a particle.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TypeVar

from ..language.tokens import is_hangul

T = TypeVar("T")

_PARTICLES = """
이 가 은 는 을 를 의 에 서 게 한테 께 로 으로 써 와 과 랑
하고 도 만 까지 부터 마다 처럼 보다 같이 만큼 대로 밖에 조차 마저 뿐 나 나마 든 든지 든가
야 아 여 요 엔 선 론 으론 겐 들 씩 쯤 끼리 네 짜리 중 등 간 때문"""
_COPULA = "이|인|일|임|입|였|예요|에요|다|라|란|래|며|면|고|지만|죠|니|냐|여서"
_AUXILIARIES = "보|봐|봤|봅|본|볼|주|줘|줬|줍|준|줄|드|버|놓|두|있|않|싶|야"
_PARTICLE = "|".join(_PARTICLES.split())
_REST = rf"(?:{_PARTICLE}){{0,4}}(?![가-힣])|들?(?:{_COPULA})|{_AUXILIARIES}"
_BOUND, _AUXILIARY = re.compile(rf"(?:{_PARTICLE}){{1,4}}"), re.compile(_AUXILIARIES)
_OUR = "우리", "저희"


def free_slots(slots: Sequence[Collection[str]]) -> Sequence[Collection[str]]:
    """The slots less those of a particle, an auxiliary or the copula, which may open no term.

    At least one is left. A noun is also sought after "our", which many write onto it: 우리학교.
    """
    slots = [slot for slot in slots if not all(map(_AUXILIARY.match, slot))] or slots
    free = [slot for slot in slots if not ("이다" in slot or all(map(_BOUND.fullmatch, slot)))]
    return [_with_our(slot) for slot in free or slots[:1]]


def _with_our(forms: Collection[str]) -> Collection[str]:
    if any(form.endswith("다") for form in forms):
        return forms
    return [*forms, *(our + form for our in _OUR for form in forms if is_hangul(form))]


def likely_rows(
    rows: Iterable[tuple[str, T]], slots: Sequence[Collection[str]]
) -> Iterator[tuple[str, T]]:
    """The rows whose text may hold a word from each slot that is all Korean."""
    korean = (slot for slot in slots if slot and all(map(is_hangul, slot)))
    words = ("|".join(map(re.escape, slot)) for slot in korean)
    patterns = [re.compile(rf"(?<![가-힣])(?:{word})(?:{_REST})", re.IGNORECASE) for word in words]
    return (row for row in rows if all(pattern.search(row[0]) for pattern in patterns))
