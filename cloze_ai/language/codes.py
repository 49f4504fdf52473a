"""Language codes and names."""

from difflib import get_close_matches
from functools import cache

from ..errors import ClozeError
from .rules import described_languages, rules_of

_ISO_639_1 = """
aa:Afar ab:Abkhaz ae:Avestan af:Afrikaans ak:Akan am:Amharic an:Aragonese ar:Arabic as:Assamese
av:Avar ay:Aymara az:Azerbaijani ba:Bashkir be:Belarusian bg:Bulgarian bi:Bislama bm:Bambara
bn:Bengali bo:Tibetan br:Breton bs:Bosnian ca:Catalan ce:Chechen ch:Chamorro co:Corsican cr:Cree
cs:Czech cu:Church_Slavonic cv:Chuvash cy:Welsh da:Danish de:German dv:Dhivehi dz:Dzongkha ee:Ewe
el:Greek en:English eo:Esperanto es:Spanish et:Estonian eu:Basque fa:Persian ff:Fula fi:Finnish
fj:Fijian fo:Faroese fr:French fy:Frisian ga:Irish gd:Scots_Gaelic gl:Galician gn:Guarani
gu:Gujarati gv:Manx ha:Hausa he:Hebrew hi:Hindi ho:Hiri_Motu hr:Croatian ht:Haitian_Creole
hu:Hungarian hy:Armenian hz:Herero ia:Interlingua id:Indonesian ie:Interlingue ig:Igbo ii:Nuosu
ik:Inupiaq io:Ido is:Icelandic it:Italian iu:Inuktitut ja:Japanese jv:Javanese ka:Georgian kg:Kongo
ki:Kikuyu kj:Kwanyama kk:Kazakh kl:Greenlandic km:Khmer kn:Kannada ko:Korean kr:Kanuri ks:Kashmiri
ku:Kurdish kv:Komi kw:Cornish ky:Kyrgyz la:Latin lb:Luxembourgish lg:Luganda li:Limburgish
ln:Lingala lo:Lao lt:Lithuanian lu:Luba-Katanga lv:Latvian mg:Malagasy mh:Marshallese mi:Maori
mk:Macedonian ml:Malayalam mn:Mongolian mr:Marathi ms:Malay mt:Maltese my:Burmese na:Nauruan
nb:Norwegian_Bokmål nd:Northern_Ndebele ne:Nepali ng:Ndonga nl:Dutch nn:Norwegian_Nynorsk
no:Norwegian nr:Southern_Ndebele nv:Navajo ny:Chichewa oc:Occitan oj:Ojibwe om:Oromo or:Odia
os:Ossetian pa:Punjabi pi:Pali pl:Polish ps:Pashto pt:Portuguese qu:Quechua rm:Romansh rn:Rundi
ro:Romanian ru:Russian rw:Kinyarwanda sa:Sanskrit sc:Sardinian sd:Sindhi se:Northern_Sami sg:Sango
si:Sinhala sk:Slovak sl:Slovenian sm:Samoan sn:Shona so:Somali sq:Albanian sr:Serbian ss:Swati
st:Sesotho su:Sundanese sv:Swedish sw:Swahili ta:Tamil te:Telugu tg:Tajik th:Thai ti:Tigrinya
tk:Turkmen tl:Tagalog tn:Tswana to:Tongan tr:Turkish ts:Tsonga tt:Tatar tw:Twi ty:Tahitian ug:Uyghur
uk:Ukrainian ur:Urdu uz:Uzbek ve:Venda vi:Vietnamese vo:Volapük wa:Walloon wo:Wolof xh:Xhosa
yi:Yiddish yo:Yoruba za:Zhuang zh:Chinese zu:Zulu
"""
_NAMES = {pair[:2]: pair[3:].replace("_", " ") for pair in _ISO_639_1.split()}
_TATOEBA = """
af:afr am:amh an:arg ar:ara as:asm az:aze ba:bak be:bel bg:bul bn:ben br:bre bs:bos ca:cat cs:ces
cv:chv cy:cym da:dan de:deu el:ell en:eng eo:epo es:spa et:est eu:eus fa:pes fi:fin fo:fao fr:fra
fy:fry ga:gle gd:gla gl:glg gn:grn gu:guj ha:hau he:heb hi:hin hr:hrv ht:hat hu:hun hy:hye ia:ina
id:ind ie:ile io:ido is:isl it:ita ja:jpn jv:jav ka:kat kk:kaz kn:kan ko:kor ku:kmr kw:cor ky:kir
la:lat lb:ltz lt:lit lv:lvs mi:mri mk:mkd ml:mal mn:mon mr:mar ms:zsm mt:mlt nb:nob ne:npi nl:nld
nn:nno no:nob oc:oci os:oss pa:pan pl:pol pt:por rn:run ro:ron ru:rus sa:san sk:slk sl:slv sq:sqi
sr:srp sv:swe sw:swh ta:tam te:tel th:tha tk:tuk tl:tgl tr:tur tt:tat ug:uig uk:ukr ur:urd uz:uzb
vi:vie vo:vol xh:xho yi:yid zh:cmn
"""
TATOEBA_CODES = dict(pair.split(":") for pair in _TATOEBA.split())
_COUNTRIES = {"jp": "ja", "cn": "zh", "dk": "da", "cz": "cs", "gr": "el", "ua": "uk", "vn": "vi"}
UNSUPPORTED = frozenset(("bo", "dz", "km", "lo", "my", "th"))
"""The languages that are written without spaces and have no segmenter."""


def _nearest(text: str) -> list[str]:
    codes = _codes()
    begun = [name for name in codes if len(text) > 1 and name.startswith(text)]
    close = get_close_matches(text, codes, 6, 0.5)
    near = [_COUNTRIES.get(text), *map(codes.get, begun + close)]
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


def language_name(code: str) -> str:
    """A language's name in English."""
    return _NAMES.get(code, code)


def all_languages() -> list[str]:
    """The codes of all languages, in the order of their names."""
    return sorted(_NAMES, key=language_name)


def code_named(name: str) -> str:
    """The code for "Swedish", "svenska", "SV" or "Chinese (Simplified)"; else an empty string."""
    return _codes().get(name.partition("(")[0].strip().lower(), "")


@cache
def _codes() -> dict[str, str]:
    native = {name: code for code in described_languages() for name in rules_of(code).names}
    return native | {key: code for code, name in _NAMES.items() for key in (code, name.lower())}
