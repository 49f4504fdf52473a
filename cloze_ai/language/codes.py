"""Language codes and names."""

from difflib import get_close_matches
from functools import cache

from ..errors import ClozeError
from ..messages import tr_data
from .rules import described_languages, rules_of

_FILED_UNDER = {"no": "nb", "nb": "no", "en": "simple", "ku": "kmr", "zh": "cmn"}
_FILED_UNDER |= dict.fromkeys(("bs", "hr", "sr"), "sh")
# The code of ISO 639-1, the name, and the code of Tatoeba if it has the language.
_LANGUAGES = """
aa:Afar ab:Abkhaz:abk ae:Avestan af:Afrikaans:afr ak:Akan am:Amharic:amh an:Aragonese:arg
ar:Arabic:ara as:Assamese:asm av:Avar:ava ay:Aymara:aym az:Azerbaijani:aze ba:Bashkir:bak
be:Belarusian:bel bg:Bulgarian:bul bi:Bislama:bis bm:Bambara:bam bn:Bengali:ben bo:Tibetan:bod
br:Breton:bre bs:Bosnian:bos ca:Catalan:cat ce:Chechen:che ch:Chamorro:cha co:Corsican:cos cr:Cree
cs:Czech:ces cu:Church_Slavonic cv:Chuvash:chv cy:Welsh:cym da:Danish:dan de:German:deu
dv:Dhivehi:div dz:Dzongkha ee:Ewe:ewe el:Greek:ell en:English:eng eo:Esperanto:epo es:Spanish:spa
et:Estonian:est eu:Basque:eus fa:Persian:pes ff:Fula fi:Finnish:fin fj:Fijian:fij fo:Faroese:fao
fr:French:fra fy:Frisian:fry ga:Irish:gle gd:Scots_Gaelic:gla gl:Galician:glg gn:Guarani:grn
gu:Gujarati:guj gv:Manx:glv ha:Hausa:hau he:Hebrew:heb hi:Hindi:hin ho:Hiri_Motu hr:Croatian:hrv
ht:Haitian_Creole:hat hu:Hungarian:hun hy:Armenian:hye hz:Herero ia:Interlingua:ina
id:Indonesian:ind ie:Interlingue:ile ig:Igbo:ibo ii:Nuosu:iii ik:Inupiaq io:Ido:ido is:Icelandic:isl
it:Italian:ita iu:Inuktitut:ike ja:Japanese:jpn jv:Javanese:jav ka:Georgian:kat kg:Kongo ki:Kikuyu
kj:Kwanyama kk:Kazakh:kaz kl:Greenlandic:kal km:Khmer:khm kn:Kannada:kan ko:Korean:kor kr:Kanuri
ks:Kashmiri:kas ku:Kurdish:kmr kv:Komi:kpv kw:Cornish:cor ky:Kyrgyz:kir la:Latin:lat
lb:Luxembourgish:ltz lg:Luganda:lug li:Limburgish:lim ln:Lingala:lin lo:Lao:lao lt:Lithuanian:lit
lu:Luba-Katanga lv:Latvian:lvs mg:Malagasy:mlg mh:Marshallese:mah mi:Maori:mri mk:Macedonian:mkd
ml:Malayalam:mal mn:Mongolian:mon mr:Marathi:mar ms:Malay:zsm mt:Maltese:mlt my:Burmese:mya
na:Nauruan:nau nb:Norwegian_Bokmål:nob nd:Northern_Ndebele ne:Nepali:npi ng:Ndonga nl:Dutch:nld
nn:Norwegian_Nynorsk:nno no:Norwegian:nob nr:Southern_Ndebele nv:Navajo:nav ny:Chichewa:nya
oc:Occitan:oci oj:Ojibwe:oji om:Oromo or:Odia:ori os:Ossetian:oss pa:Punjabi:pan pi:Pali:pli
pl:Polish:pol ps:Pashto:pus pt:Portuguese:por qu:Quechua:que rm:Romansh:roh rn:Rundi:run
ro:Romanian:ron ru:Russian:rus rw:Kinyarwanda:kin sa:Sanskrit:san sc:Sardinian:srd sd:Sindhi:snd
se:Northern_Sami:sme sg:Sango:sag si:Sinhala:sin sk:Slovak:slk sl:Slovenian:slv sm:Samoan:smo
sn:Shona:sna so:Somali:som sq:Albanian:sqi sr:Serbian:srp ss:Swati:ssw st:Sesotho:sot
su:Sundanese:sun sv:Swedish:swe sw:Swahili:swh ta:Tamil:tam te:Telugu:tel tg:Tajik:tgk th:Thai:tha
ti:Tigrinya:tir tk:Turkmen:tuk tl:Tagalog:tgl tn:Tswana:tsn to:Tongan:ton tr:Turkish:tur
ts:Tsonga:tso tt:Tatar:tat tw:Twi ty:Tahitian:tah ug:Uyghur:uig uk:Ukrainian:ukr ur:Urdu:urd
uz:Uzbek:uzb ve:Venda vi:Vietnamese:vie vo:Volapük:vol wa:Walloon:wln wo:Wolof:wol xh:Xhosa:xho
yi:Yiddish:yid yo:Yoruba:yor za:Zhuang zh:Chinese:cmn zu:Zulu:zul
"""
_ROWS = [row.split(":") for row in _LANGUAGES.split()]
_NAMES = {row[0]: row[1].replace("_", " ") for row in _ROWS}
TATOEBA_CODES = {row[0]: row[2] for row in _ROWS if row[2:]}
_COUNTRIES = {"jp": "ja", "cn": "zh", "dk": "da", "cz": "cs", "gr": "el", "ua": "uk", "vn": "vi"}
UNSUPPORTED = frozenset(("bo", "dz", "km", "lo", "my", "th"))
"""The languages that are written without spaces and have no segmenter."""


def _nearest(text: str) -> list[str]:
    codes = _codes()
    begun = [name for name in codes if len(text) > 1 and name.startswith(text)]
    near = [_COUNTRIES.get(text), *map(codes.get, begun + get_close_matches(text, codes, 6, 0.5))]
    return list(dict.fromkeys(filter(None, near)))[:3]


def language_code(text: str) -> str:
    """The code in `sv`, `SV`, `sv-SE` or `Swedish`."""
    given = text.strip().lower().replace("_", "-").partition("-")[0]
    if code := code_named(text) or code_named(given):
        return code
    if near := ", ".join(f"{code} ({_NAMES[code]})" for code in _nearest(given[:40])):
        raise ClozeError(
            "{text}: unknown language; give a two-letter code such as sv or en; "
            "the nearest are {codes}",
            text=text,
            codes=near,
        )
    raise ClozeError("{text}: unknown language; give a two-letter code such as sv or en", text=text)


def english_name(code: str) -> str:
    return _NAMES.get(code, code)


def wiktionary_codes(language: str) -> set[str]:
    """The codes under which Wiktionary's editions file a language."""
    return {language, _FILED_UNDER.get(language, language)}


def language_name(code: str) -> str:
    """A language's name in the learner's language, as it is written inside a sentence."""
    return tr_data(english_name(code), "language")


def all_languages() -> list[str]:
    """The codes of all languages, in the order of their English names."""
    return sorted(_NAMES, key=english_name)


def code_named(name: str) -> str:
    """The code for "Swedish", "svenska", "SV" or "Chinese (Simplified)"; else an empty string."""
    return _codes().get(name.partition("(")[0].strip().lower(), "")


@cache
def _codes() -> dict[str, str]:
    native = {name: code for code in described_languages() for name in rules_of(code).names}
    return native | {key: code for code, name in _NAMES.items() for key in (code, name.lower())}
