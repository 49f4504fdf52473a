"""How many word lists in the layouts of other programs are read with every word and meaning right.

    python -m benchmarks.word_tables

The rows are model-written. Each layout follows its program's export, as public code that reads it
shows, or from memory of it.
"""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from cloze_ai.errors import ClozeError
from cloze_ai.notes.deck_file import words_in_file

WORDS = {
    "es": {"ventana": "window", "olvidar": "to forget", "lento": "slow"},
    "fr": {"fenêtre": "window", "oublier": "to forget", "lent": "slow"},
    "de": {"Fenster": "window", "vergessen": "to forget", "langsam": "slow"},
    "sv": {"fönster": "window", "glömma": "to forget", "långsam": "slow"},
    "ru": {"окно": "window", "забыть": "to forget", "медленный": "slow"},
    "ja": {"窓": "window", "忘れる": "to forget", "遅い": "slow"},
    "zh": {"窗户": "window", "忘记": "to forget", "慢": "slow"},
    "ko": {"창문": "window", "잊다": "to forget", "느리다": "slow"},
    "en": {"window": "ventana", "forget": "olvidar", "slow": "lento"},
}
SOUNDS = {
    "ja": ("まど", "わすれる", "おそい"),
    "zh": ("chuāng hu", "wàng jì", "màn"),
    "ko": ("changmun", "itda", "neurida"),
    "ru": ("окно́", "забы́ть", "ме́дленный"),
    "en": ("ˈwɪndəʊ", "fəˈɡet", "sləʊ"),
}
SENTENCES = {
    "es": ("Abre la ventana, por favor.", "No quiero olvidar tu nombre.", "El tren es muy lento."),
    "fr": ("Ouvre la fenêtre.", "Je ne veux pas oublier ton nom.", "Le train est très lent."),
    "de": (
        "Mach das Fenster auf.",
        "Ich will deinen Namen nicht vergessen.",
        "Der Zug ist langsam.",
    ),
    "ja": ("窓を開けてください。", "名前を忘れるのは嫌です。", "電車はとても遅い。"),
    "zh": ("请把窗户打开。", "我不想忘记你的名字。", "火车很慢。"),
    "en": ("Open the window, please.", "I do not want to forget your name.", "The train is slow."),
}


@dataclass(frozen=True)
class Layout:
    language: str
    row: str
    """With {word}, {meaning}, {sound}, {sentence}, {english}, {pos} and {n}."""
    head: str = ""
    between: str = "\n"
    tail: str = "\n"

    def text(self) -> str:
        rows = (
            self.row.format(
                n=i + 1,
                word=word,
                meaning=meaning,
                sound=SOUNDS.get(self.language, "---")[i],
                sentence=SENTENCES.get(self.language, "---")[i],
                english=SENTENCES["en"][i],
                pos=("noun", "verb", "adjective")[i],
            )
            for i, (word, meaning) in enumerate(WORDS[self.language].items())
        )
        return self.head + self.between.join(rows) + self.tail

    def expected(self) -> list[tuple[str, str]]:
        has_meanings = "{meaning}" in self.row
        return [(w, meaning if has_meanings else "") for w, meaning in WORDS[self.language].items()]


def _object(**cells: object) -> str:
    return "{" + json.dumps(cells) + "}"


LAYOUTS = {
    "quizlet.txt": Layout("fr", "{meaning}\t{word}"),
    "quizlet-custom.txt": Layout("es", "{word} - {meaning}", between=";", tail=";"),
    "memrise.csv": Layout(
        "ko", '"{word}","{meaning}","{sound}",""', "Item,Definition,Pronuncation,Hanja\n"
    ),
    "memrise-utilities.txt": Layout("de", "{word}\t{meaning}\tGerman1 Level{n}"),
    "duolingo.json": Layout(
        "fr",
        _object(
            strength_bars=4,
            normalized_string="{word}",
            pos="{pos}",
            skill="Basics {n}",
            word_string="{word}",
        ),
        '{"language_string": "French", "vocab_overview": [',
        ",",
        "]}",
    ),
    "duolingo-words.txt": Layout("es", "{word}\n{meaning}\n"),
    "readlang.csv": Layout("es", '{word};{meaning};"{sentence}";2025-0{n}-01;{n}'),
    "jpdb.json": Layout(
        "ja",
        _object(vid=1, spelling="{word}", reading="{sound}", reviews=[]),
        '{"cards_kanji_keyword_char": [], "cards_vocabulary_jp_en": [',
        ",",
        "]}",
    ),
    "wanikani.csv": Layout(
        "ja",
        "Vocabulary,{word},{sound},{meaning},{n},Guru {n}",
        "Item Type,Item,Reading Brief,Meaning Brief,Level,SRS Stage\n",
    ),
    "hsk-academy.txt": Layout("zh", "{word}\t{word}\t{sound}\t{sound}\t{meaning}"),
    "hsk-2026.tsv": Layout(
        "zh",
        "{n}\t1\t{word}\t{sound}\t名\t{meaning}",
        "word_index\tlevel\tword\tpinyin\tpart_of_speech\tdefinition_cc-cedict\n",
    ),
    "kelly.tsv": Layout(
        "sv",
        "{n}\t9{n}\t8,{n}\tA1\tSweWaC\t\t{word}\t{pos}\t",
        "ID\tRaw freq\tWPM\tCEFR levels\tSource\tGrammar\tSwedish items for translation\t"
        "Word classes\tExamples\n\t\t\n",
    ),
    "core2k.txt": Layout(
        "ja",
        "{word}\t{word}[{sound}]\t{sound}\t{meaning}\t[sound:{n}.mp3]\t{pos}\t\t{sentence}\t"
        "{english}\t{n}",
        "#separator:tab\n#html:true\n",
    ),
    "anki-old.txt": Layout("ru", "{meaning}\t{word}[sound:{n}.mp3]\tlesson{n} vocab"),
    "ankimorphs.csv": Layout(
        "de", "{word},{word}e,{n}", "Morph-Lemma,Morph-Inflection,Occurrence\n"
    ),
    "flash-cards.csv": Layout(
        "ru",
        "{sound},{meaning},ru-RU,en-US",
        "FirstLanguage,SecondLanguage,FirstLanguageName,SecondLanguageName\n",
    ),
    "lwt.tsv": Layout("fr", "{word}\t{meaning}\t{sentence}\t\t{n}\tFrench\t1{n}\t"),
    "teacher.csv": Layout(
        "en", "{n};{word};{sound};{meaning};{sentence}", "Nº;Inglés;Fonética;Español;Frase\n"
    ),
}


def read(name: str, folder: Path) -> list[tuple[str, str]]:
    """The words and meanings that `deck` takes from a layout, without stress marks."""
    (folder / name).write_text(LAYOUTS[name].text(), "utf-8")
    words, _ = words_in_file(None, folder / name, LAYOUTS[name].language, None, frozenset())  # type: ignore[arg-type]
    return [(word.text.replace("\u0301", ""), word.meaning) for word in words]


def main() -> None:
    right = 0
    with tempfile.TemporaryDirectory() as folder:
        for name, layout in LAYOUTS.items():
            try:
                taken: object = read(name, Path(folder))
            except ClozeError as error:
                taken = error
            right += taken == layout.expected()
            print(name, "right" if taken == layout.expected() else f"WRONG {taken}")
    print(f"{right} of {len(LAYOUTS)} right")


if __name__ == "__main__":
    main()
