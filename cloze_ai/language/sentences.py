"""Sentence boundaries. The rules name no language, so an import needs no pack."""

import re

_BOUNDARY = re.compile(r"""[.!?…।]["”»'’)]* (?=(?:[-–—] ?)?["“”„»«'‘(¿¡]*(\w))""")
_NO_BREAK_AFTER = re.compile(
    r"""(?: ^ | [ ("“” ] ) (?:
        [A-ZÅÄÖ]                                     # an initial
        | (?:[^\W\d_]{1,3}\.)+[^\W\d_]{1,3}          # t.ex.  U.S.
        | Mr|Mrs|Ms|[Dd]r|[Pp]rof|St|Mt|Jr|Sr|Gen|Gov|Sen|Rep|Rev|Lt|Col|Sgt|Capt|vs
        | [Kk]l|[Nn]r|[Cc]a|resp|inkl|exkl|jfr|dvs|kap|bet|skr|bzw|vgl|ggf|sog
        | (?:[AaIi]m|[Vv]om|[Zz]um|[Dd]e[mrs])\ \d\d?  # am 3. Oktober
    ) \. $""",
    re.VERBOSE,
)
_NO_BREAK_BEFORE_NUMBER = re.compile(
    r"\b(?:No|s|p|pp|art|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\.$|^\d+\.$"
)
_LOOK_BACK = 16


def split_sentences(paragraph: str) -> list[str]:
    """Split normalised text."""
    sentences = []
    start = 0
    for match in _BOUNDARY.finditer(paragraph):
        end = match.end() - 1
        opener = match[1]
        before = paragraph[max(start, end - _LOOK_BACK) : end]
        if opener.islower() or _NO_BREAK_AFTER.search(before):
            continue
        if opener.isdigit() and _NO_BREAK_BEFORE_NUMBER.search(before):
            continue
        sentences.append(paragraph[start:end])
        start = end + 1
    if start < len(paragraph):
        sentences.append(paragraph[start:])
    return sentences
