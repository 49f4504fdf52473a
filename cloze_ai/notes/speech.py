"""Choosing the voice that reads a sentence aloud. Anki finds one only of the very region."""

import locale
import re
from collections.abc import Sequence

from ..errors import ClozeError

SPOKEN = re.compile(r"\{\{tts (\w+):cloze:[^{}:]+\}\}\n")
_VOICE = re.compile(r"([a-zA-Z]{2})[-_]([a-zA-Z]{2}|[0-9]{3})")
# Where Python's locale table gives a region that has no voices, or none.
_USUAL = {"no": "nb_NO"} | {
    voice[:2]: voice
    for voice in """
    ar_SA ba_RU bn_IN bo_CN co_FR fy_NL gu_IN ha_NG hy_AM ii_CN kk_KZ lb_LU mn_MN my_MM ne_NP
    ps_AF rm_CH sa_IN se_NO sw_KE tk_TM ug_CN wo_SN yo_NG
    """.split()  # noqa: SIM905
}


def voice_code(text: str) -> str:
    """A voice's code as Anki writes it: `en_GB` for `en-gb`."""
    if not (match := _VOICE.fullmatch(text.strip())):
        raise ClozeError("{text}: a voice is a language and a region, such as en_GB", text=text)
    return f"{match[1].lower()}_{match[2].upper()}"


def voices_in(text: str) -> tuple[str, ...]:
    return tuple(map(voice_code, re.findall(r"[^\s,;]+", text)))


def usual_voice(language: str) -> str:
    return _USUAL.get(language) or re.split("[.@]", locale.normalize(language))[0]


def chosen_voice(language: str, voices: Sequence[str]) -> str:
    codes = (language, _USUAL.get(language, "")[:2])
    return next((voice for voice in voices if _VOICE.fullmatch(voice) and voice[:2] in codes), "")
