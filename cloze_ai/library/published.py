"""Which files the publishers list, and their sizes in bytes. No offer is made of any other.

`scripts/published-lists` writes the two large tables, in `published.json`.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from ..language.codes import wiktionary_codes

GENERATED = Path(__file__).with_suffix(".json")


def _sizes(kilobytes: str) -> dict[str, int]:
    cells = (cell.split(":") for cell in kilobytes.split())
    return {code: int(size) * 1000 for code, size in cells}


# From `corpus/NAME/index-filesize.txt` of Helsinki-NLP/OPUS. For Tatoeba they are the sizes of
# OPUS's copy of July 2026, which lacks Slovak. Global Voices under 50 KB is left out.
TATOEBA_SIZES = _sizes("""
ab:1 af:57 am:3 an:1 ar:868 as:248 av:28 ay:1 az:159 ba:9 be:378 bg:361 bi:1 bm:1 bn:358 bo:1 br:75
bs:22 ca:173 ce:1 ch:5 co:1 cs:1143 cv:23 cy:21 da:838 de:13624 dv:1 ee:1 el:650 en:28062 eo:12868
es:7136 et:70 eu:80 fa:571 fi:2026 fj:1 fo:6 fr:10830 fy:9 ga:37 gd:13 gl:151 gn:39 gu:3 gv:1 ha:682
he:2635 hi:239 hr:82 ht:2 hu:6483 hy:573 ia:645 id:349 ie:122 ig:1 ii:1 io:152 is:183 it:9243 iu:1
ja:4635 jv:26 ka:113 kk:107 kl:2 km:32 kn:6 ko:226 ks:3 ku:110 kv:1 kw:23 ky:10 la:736 lb:11 lg:4
li:1 ln:166 lo:5 lt:1709 lv:251 mg:1 mh:1 mi:7 mk:1898 ml:17 mn:40 mr:1111 ms:124 mt:7 my:11 na:1
nb:248 ne:69 nl:2671 nn:112 no:248 nv:1 ny:1 oc:276 oj:1 or:4 os:95 pa:5 pi:1 pl:1922 ps:2 pt:7139
qu:6 rm:1 rn:52 ro:625 ru:19195 rw:1 sa:3 sc:1 sd:1 se:2 sg:1 si:1 sl:448 sm:1 sn:1 so:2 sq:36
sr:696 ss:1 st:1 su:12 sv:656 sw:91 ta:10 te:6 tg:2 th:97 ti:119 tk:96 tl:972 tn:1 to:1 tr:9832 ts:1
tt:1736 ty:1 ug:144 uk:2444 ur:49 uz:15 vi:482 vo:57 wa:1 wo:1 xh:3 yi:349 yo:1 zh:1470 zu:1
""")
GLOBAL_VOICES_SIZES = _sizes("""
am:148 ar:4636 aym:556 bg:385 bn:9998 ca:1224 cs:998 da:395 de:4225 el:8119 en:52297 eo:170 es:45173
fa:561 fil:149 fr:22610 he:56 hi:166 hu:855 id:770 it:7188 jp:3905 km:79 ko:592 mg:19146 mk:3309
my:204 ne:313 nl:2009 pa:142 pl:2973 pt:6779 ro:233 ru:11895 sq:322 sr:1153 sv:438 sw:1640 tr:362
ur:275 zhs:8272
""")
GLOBAL_VOICES_CODES = {"ay": "aym", "ja": "jp", "tl": "fil", "zh": "zhs"}

# From the readme of yomidevs/jmdict-yomitan.
JMDICT_EDITIONS = frozenset(("de", "en", "es", "fr", "hu", "nl", "ru", "sl", "sv"))

# Languages that Vuizur/Wiktionary-Dictionaries has a file of, and the Yomitan dictionaries lack.
_STARDICTS = """aa ab am an av bm br ce co cv dv ee ff fj gn ha ht ik ki kl ks li ln mh ny oj om os
ps qu rm sc so ti tk tt wa wo za"""
STARDICT_LANGUAGES = frozenset(_STARDICTS.split())
STARDICT_NAMES = {"gn": "Guaraní", "rm": "Romansch"}

# WikDict's folder of StarDict files in August 2026: for each language, the targets that it lacks.
_WIKDICT_TARGETS = "bg ca cs da de el en es fi fr ga id it ja ku la lt mg nl no pl pt ru sv tr zh"
_WIKDICT_LACKS = {
    "bg": _WIKDICT_TARGETS.replace("en", ""),
    "ca": "ku mg zh",
    "cs": "ku mg",
    "da": "ga id ku la lt mg nl no zh",
    "de": "",
    "el": "ku mg",
    "en": "mg",
    "es": "ku mg",
    "fi": "ku mg",
    "fr": "ku mg",
    "it": "ku mg zh",
    "ja": "ca cs el ku lt mg no",
    "ku": "bg ca cs da el ga id ja la lt mg no pl",
    "nl": "ku mg",
    "no": "es ku lt mg zh",
    "pl": "ku mg",
    "pt": "ku lt mg zh",
    "ru": "ga ku mg",
    "sv": "ku mg",
    "tr": "mg",
    "zh": "bg ca cs da el ga id lt tr",
}


@cache
def _generated() -> dict[str, Any]:
    return dict(json.loads(GENERATED.read_bytes()))


def wiktionary_file(kind: str, language: str, own: str) -> tuple[int, str]:
    """The size and path of a pair's largest Yomitan file of a kind: main, glossary or ipa.

    They are 0 and empty if it has none, or one that is next to empty.
    """
    table, suffix = _generated()[kind], {"main": "", "glossary": "-gloss", "ipa": "-ipa"}[kind]
    files = [
        (table[source][target] * 1000, f"{source}/{target}/wty-{source}-{target}{suffix}.zip")
        for source in wiktionary_codes(language)
        for target in wiktionary_codes(own)
        if target in table.get(source, ())
    ]
    return max(files, default=(0, ""))


def wikdict_file(language: str, own: str) -> str:
    """The name of WikDict's file for a pair, or an empty string."""
    source, target = ("no" if code == "nb" else code for code in (language, own))
    lacking = f"{source} {_WIKDICT_LACKS.get(source, _WIKDICT_TARGETS)}".split()
    is_listed = target in _WIKDICT_TARGETS.split() and target not in lacking
    return f"wikdict-{source}-{target}.zip" if is_listed else ""


def leipzig_news(language: str) -> list[str]:
    """The names of a small corpus of news and of a large one, as far as the language has them."""
    return list(_generated()["leipzig"].get(language, ()))
