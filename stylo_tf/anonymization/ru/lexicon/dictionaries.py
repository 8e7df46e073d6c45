"""Abramov's synonyms and Sharov's frequencies, read from the files in which they circulate."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.lexicon.groups import PARTS_OF_SPEECH, Group, Lexicon, Member
from stylo_tf.errors import InputError
from stylo_tf.text.morphology import Morphology
from stylo_tf.text.reading import decode
from stylo_tf.text.typography import folded

_SINGLE_WORD = re.compile("[а-я]+(?:-[а-я]+)?")
_REMARK = re.compile(r"\([^()]*\)|\[[^][]*\]")
_SAME_BEHAVIOUR = {"perf", "impf", "tran", "intr", "anim", "inan"}
# Abramov's articles run from synonyms on to mere associations.
_NEAREST_SYNONYMS = 4


def _read_lines(path: str | Path) -> list[str]:
    if not Path(path).is_file():
        raise InputError(path, "no such file", "Check the path")
    return decode(Path(path).read_bytes(), path).splitlines()


def _fold(word: str) -> str:
    return folded(word.strip())


def _articles(lines: list[str]) -> Iterator[tuple[str, list[str]]]:
    headword = ""
    for line in lines:
        if "#" in line:
            headword, _, article = line.partition("#")
            yield headword, re.split(r"[.;]|\b[Сс]м\b", _REMARK.sub("", article))[0].split(",")
        elif not line.startswith(("(", "|", "-")):
            headword = line.partition("|")[0]
        elif line.partition("|")[0] in ("(синоним)", "-", ""):
            yield headword, line.split("|")[1:]


class Thesaurus(Lexicon):
    """Abramov's `dict1w.txt`, or a MyThes `.dat` file. Nobody has vetted it: many of its pairs change the meaning."""

    def __init__(self, path: str | Path, morphology: Morphology) -> None:
        super().__init__({})
        self._morphology = morphology
        self.synonyms: dict[str, list[str]] = {}
        for headword, listed in _articles(_read_lines(path)):
            if words := [word for word in map(_fold, listed) if _SINGLE_WORD.fullmatch(word)]:
                self.synonyms.setdefault(_fold(headword), []).extend(words)
        if not self.synonyms:
            raise InputError(path, "it holds no Russian synonyms", "Give Abramov's dict1w.txt or th_ru_RU_v2.dat")

    def _group(self, word: Word, kind: str) -> list[Group]:
        if word.lemma not in self.synonyms or word.has("Apro"):
            return []

        def behaviour(lemma: str) -> set[tuple[str, frozenset[str]]]:
            readings = [reading for reading in self._morphology.parse(lemma) if reading.lemma == lemma]
            return {(reading.pos, reading.grammemes & _SAME_BEHAVIOUR) for reading in readings[:1]}

        alike = [other for other in self.synonyms[word.lemma] if behaviour(other) & behaviour(word.lemma)]
        synonyms = tuple(Member(other, modern=True) for other in alike[:_NEAREST_SYNONYMS] if other != word.lemma)
        return [Group(kind, Member(word.lemma), synonyms, vetted=False)]

    def inflected_at(self, word: Word) -> list[Group]:
        kinds = (kind for kind, parts_of_speech in PARTS_OF_SPEECH.items() if word.pos in parts_of_speech)
        return [group for kind in kinds for group in self._group(word, kind)]

    def fixed_at(self, word: Word) -> list[Group]:
        return self._group(word, "fixed") if word.pos == "ADVB" and not word.has("Ques") else []


def read_frequencies(path: str | Path) -> dict[str, float]:
    """Each lemma's share of running words, from Sharov's `lemma.num` or from `freqrnc2011.csv`."""
    lines = _read_lines(path)
    if "lemma" in lines[0].lower():
        delimiter = max("\t,;", key=lines[0].count)
        entries = [
            (row[0], row[2])
            for row in csv.reader(lines[1:], delimiter=delimiter, skipinitialspace=True)
            if len(row) > 2
        ]
    else:
        entries = [(fields[2], fields[1]) for fields in map(str.split, lines) if len(fields) > 2]
    shares: Counter[str] = Counter()
    for lemma, per_million in entries:
        if re.fullmatch(r"\d+(?:[.,]\d+)?", per_million) and _SINGLE_WORD.fullmatch(_fold(lemma)):
            shares[_fold(lemma)] += float(per_million.replace(",", ".")) / 1e6  # type: ignore[assignment]
    if len(shares) == 0 or 2 * len(shares) < len(lines) - 10:
        raise InputError(
            path, "it is no list of Russian word frequencies", "Give Sharov's lemma.num or freqrnc2011.csv"
        )
    return dict(shares)
