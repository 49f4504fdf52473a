"""Language codes and names."""

from difflib import get_close_matches
from functools import cache

from ..errors import ClozeError
from .rules import described_languages, rules_of

# The code of ISO 639-1, the name, and the code of Tatoeba if it has the language.
_LANGUAGES = """
aa:Afar ab:Abkhaz ae:Avestan af:Afrikaans:afr ak:Akan am:Amharic:amh an:Aragonese:arg ar:Arabic:ara
as:Assamese:asm av:Avar ay:Aymara az:Azerbaijani:aze ba:Bashkir:bak be:Belarusian:bel
bg:Bulgarian:bul bi:Bislama bm:Bambara bn:Bengali:ben bo:Tibetan br:Breton:bre bs:Bosnian:bos
ca:Catalan:cat ce:Chechen ch:Chamorro co:Corsican cr:Cree cs:Czech:ces cu:Church_Slavonic
cv:Chuvash:chv cy:Welsh:cym da:Danish:dan de:German:deu dv:Dhivehi dz:Dzongkha ee:Ewe el:Greek:ell
en:English:eng eo:Esperanto:epo es:Spanish:spa et:Estonian:est eu:Basque:eus fa:Persian:pes ff:Fula
fi:Finnish:fin fj:Fijian fo:Faroese:fao fr:French:fra fy:Frisian:fry ga:Irish:gle
gd:Scots_Gaelic:gla gl:Galician:glg gn:Guarani:grn gu:Gujarati:guj gv:Manx ha:Hausa:hau
he:Hebrew:heb hi:Hindi:hin ho:Hiri_Motu hr:Croatian:hrv ht:Haitian_Creole:hat hu:Hungarian:hun
hy:Armenian:hye hz:Herero ia:Interlingua:ina id:Indonesian:ind ie:Interlingue:ile ig:Igbo ii:Nuosu
ik:Inupiaq io:Ido:ido is:Icelandic:isl it:Italian:ita iu:Inuktitut ja:Japanese:jpn jv:Javanese:jav
ka:Georgian:kat kg:Kongo ki:Kikuyu kj:Kwanyama kk:Kazakh:kaz kl:Greenlandic km:Khmer kn:Kannada:kan
ko:Korean:kor kr:Kanuri ks:Kashmiri ku:Kurdish:kmr kv:Komi kw:Cornish:cor ky:Kyrgyz:kir la:Latin:lat
lb:Luxembourgish:ltz lg:Luganda li:Limburgish ln:Lingala lo:Lao lt:Lithuanian:lit lu:Luba-Katanga
lv:Latvian:lvs mg:Malagasy mh:Marshallese mi:Maori:mri mk:Macedonian:mkd ml:Malayalam:mal
mn:Mongolian:mon mr:Marathi:mar ms:Malay:zsm mt:Maltese:mlt my:Burmese na:Nauruan
nb:Norwegian_Bokmål:nob nd:Northern_Ndebele ne:Nepali:npi ng:Ndonga nl:Dutch:nld
nn:Norwegian_Nynorsk:nno no:Norwegian:nob nr:Southern_Ndebele nv:Navajo ny:Chichewa oc:Occitan:oci
oj:Ojibwe om:Oromo or:Odia os:Ossetian:oss pa:Punjabi:pan pi:Pali pl:Polish:pol ps:Pashto
pt:Portuguese:por qu:Quechua rm:Romansh rn:Rundi:run ro:Romanian:ron ru:Russian:rus rw:Kinyarwanda
sa:Sanskrit:san sc:Sardinian sd:Sindhi se:Northern_Sami sg:Sango si:Sinhala sk:Slovak:slk
sl:Slovenian:slv sm:Samoan sn:Shona so:Somali sq:Albanian:sqi sr:Serbian:srp ss:Swati st:Sesotho
su:Sundanese sv:Swedish:swe sw:Swahili:swh ta:Tamil:tam te:Telugu:tel tg:Tajik th:Thai:tha
ti:Tigrinya tk:Turkmen:tuk tl:Tagalog:tgl tn:Tswana to:Tongan tr:Turkish:tur ts:Tsonga tt:Tatar:tat
tw:Twi ty:Tahitian ug:Uyghur:uig uk:Ukrainian:ukr ur:Urdu:urd uz:Uzbek:uzb ve:Venda
vi:Vietnamese:vie vo:Volapük:vol wa:Walloon wo:Wolof xh:Xhosa:xho yi:Yiddish:yid yo:Yoruba za:Zhuang
zh:Chinese:cmn zu:Zulu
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
