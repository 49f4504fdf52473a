"""Natural spacing for text that comes as tokens."""

import re
from collections.abc import Iterable
from functools import cache

from .rules import all_rules

_CLOSERS = re.compile(r"[.,!?:;)\]…]+$")
_OPENERS = frozenset("([„¿¡")
_QUOTES = frozenset("\"”“»«'")
_TOKENISED = re.compile(r""" [.!?](?: ["”)])?$| [.,] """)
_LOOSE_STOP = re.compile(r"[^.] \.(?![\w.])")
_CLOSE_STOP = re.compile(r"\w\.(?![\w.])")


@cache
def _clitics() -> frozenset[str]:
    """The clitics of every language, as tokens can come with none named."""
    return frozenset().union(*(rules.clitics for rules in all_rules()))


def join_tokens(tokens: Iterable[str]) -> str:
    """The tokens as text, with a space wherever a writer would put one."""
    parts = []
    glued = True
    quoting = False
    for token in tokens:
        closes = opens = False
        if not token.isalpha():
            closes = bool(_CLOSERS.match(token)) or token.replace("’", "'") in _clitics()
            closes = closes or (token in _QUOTES and quoting)
            opens = token in _OPENERS or (token in _QUOTES and not quoting)
            if token in _QUOTES or token == "„":
                quoting = not quoting
        parts.append(token if glued or closes else " " + token)
        glued = opens
    return "".join(parts)


def is_tokenised(sample: str) -> bool:
    """Whether a long sample has spaces before its stops. In one sentence that may be a hole."""
    return 2 * len(_LOOSE_STOP.findall(sample)) > len(_CLOSE_STOP.findall(sample))


def restore_spacing(text: str) -> str:
    """Close up "Hej , du !"; text with ordinary spacing comes back unchanged."""
    return join_tokens(text.split()) if _TOKENISED.search(text) else text
