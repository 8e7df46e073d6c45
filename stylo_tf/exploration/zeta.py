"""`contrast`: Zeta, which finds the words that one group of texts keeps using and another does not."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from stylo_tf.attribution.provenance import versions
from stylo_tf.corpus.concordance import Example, example
from stylo_tf.corpus.documents import MASK
from stylo_tf.corpus.function_words import WordList, read_word_list
from stylo_tf.corpus.gathering import gather_works
from stylo_tf.corpus.in_memory import Given
from stylo_tf.corpus.loading import Entry, Source, choose_front_end, read_works
from stylo_tf.corpus.sampling import evenly
from stylo_tf.errors import InputError
from stylo_tf.exploration.choices import ZETAS, require_choice, require_range
from stylo_tf.exploration.counting import word_places, words_of
from stylo_tf.exploration.tabulation import ONE_LANGUAGE
from stylo_tf.exploration.texts import label_sources
from stylo_tf.notebook import Displayed

_SEGMENT_WORDS, _SHORTEST_SEGMENT, _AMPLE_SEGMENTS, _FEWEST_SEGMENTS = 2000, 50, 10, 2
# Of the share of segments. A smaller lead, as in stylo's default, is not listed.
_LEAST_LEAD = 0.1
_EXAMPLES = 3


@dataclass(frozen=True)
class Line:
    file: str
    example: Example


@dataclass(frozen=True)
class Marker:
    """`share_a` and `share_b` are the shares of each group's segments with the word, and `texts_a` and `texts_b` the
    numbers of texts. `craig` is from 0 to 2 and `eder` from -1 to 1; the middle of each means no preference."""

    word: str
    craig: float
    eder: float
    share_a: float
    share_b: float
    texts_a: int
    texts_b: int
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Segment:
    """The shares of the preferred and of the avoided words that a segment uses. `side` is "a", "b" or "questioned"."""

    side: str
    text: str
    preferred: float
    avoided: float


@dataclass(frozen=True)
class Contrast(Displayed):
    """`preferred` and `avoided` are as group A has them, the strongest first. B prefers what A avoids."""

    report = "stylo_tf.reports.exploration.contrast"

    name_a: str
    name_b: str
    preferred: tuple[Marker, ...]
    avoided: tuple[Marker, ...]
    segments: tuple[Segment, ...] = field(repr=False)
    warnings: tuple[str, ...]
    settings: dict[str, Any]
    versions: dict[str, str]
    sources: tuple[Source, ...] = field(repr=False)


class _Group:
    """Texts laid end to end and cut into segments of one length, since a longer segment has more of every word."""

    def __init__(self, entries: Sequence[Entry], size: int) -> None:
        self._entries, self._words = entries, [words_of(entry.document) for entry in entries]
        self._vocabularies = list(map(set, self._words))
        stream, ends = [word for words in self._words for word in words], np.cumsum(list(map(len, self._words)))
        starts = range(0, len(stream) - size + 1, size)
        self.segments = [set(stream[start : start + size]) - {MASK} for start in starts]
        self.origins = np.searchsorted(ends, np.array(starts) + size // 2, side="right").tolist()
        self.spread = Counter(word for segment in self.segments for word in segment)

    def share(self, word: str) -> float:
        return self.spread[word] / len(self.segments)

    def users(self, word: str) -> list[int]:
        return [at for at, vocabulary in enumerate(self._vocabularies) if word in vocabulary]

    def lines(self, word: str) -> tuple[Line, ...]:
        users, lines = self.users(word), []
        chosen = [users[at] for at in evenly(len(users), _EXAMPLES)]
        for text in chosen:
            entry = self._entries[text]
            forms = [at for at, form in enumerate(entry.document.lower_case) if form == word]
            places = np.flatnonzero(np.isin(entry.document.ids, forms))
            shown = places[evenly(len(places), _EXAMPLES // len(chosen))].tolist()
            lines += [Line(entry.source.name, example(entry, place, place + 1)) for place in shown]
        return tuple(lines)


def _markers(a: _Group, b: _Group, for_a: bool, zeta: str, most: int, excluded: Sequence[str]) -> tuple[Marker, ...]:
    favouring, other = (a, b) if for_a else (b, a)
    ranked = []
    for word, segments in favouring.spread.items():
        share, rival = favouring.share(word), other.share(word)
        # Eder's Zeta is 1 for every word that the other group lacks, however rare, so stylo leaves those out.
        if share - rival >= _LEAST_LEAD and segments > 1 and word not in excluded and (rival or zeta != "eder"):
            ranked.append((-(share - rival) / (share + rival if zeta == "eder" else 1), word))
    return tuple(
        Marker(
            word=word,
            craig=1 + a.share(word) - b.share(word),
            eder=(a.share(word) - b.share(word)) / (a.share(word) + b.share(word)),
            share_a=a.share(word),
            share_b=b.share(word),
            texts_a=len(a.users(word)),
            texts_b=len(b.users(word)),
            lines=favouring.lines(word),
        )
        for _, word in sorted(ranked)[:most]
    )


def _name(given: Given, otherwise: str) -> str:
    named = isinstance(given, str | os.PathLike) and os.path.exists(os.fspath(given).rpartition("#")[0] or given)
    return Path(str(given)).absolute().name if named else otherwise


def _size(sides: dict[str, list[Entry]], names: dict[str, str], asked: int | None) -> int:
    words = {side: sum(len(word_places(entry.document)) for entry in sides[side]) for side in names}
    size = asked or int(np.clip(min(words.values()) // _AMPLE_SEGMENTS, _SHORTEST_SEGMENT, _SEGMENT_WORDS))
    for side, count in words.items():
        if count < _FEWEST_SEGMENTS * size:
            cause = f"its {count:,} words do not make {_FEWEST_SEGMENTS} segments of {size:,}"
            raise InputError(names[side], cause, "Give more text, or shorter segments")
    return size


def contrast(
    a: Given,
    b: Given,
    *,
    questioned: Given | None = None,
    zeta: str = "craig",
    segment_words: int | None = None,
    markers: int = 100,
    excluded_words: WordList | None = None,
    topic_blind: bool = False,
    function_words: WordList | None = None,
    language: str | None = None,
) -> Contrast:
    """The `markers` words that `a` most prefers to `b`, and most avoids. Groups are texts, as in `explore`.

    Segments have 2,000 words, or fewer so that each group has ten. `questioned` texts are placed by the same words.
    """
    require_choice("zeta", zeta, list(ZETAS))
    require_range("markers", markers, 1)
    if segment_words is not None:
        require_range("segment_words", segment_words, _SHORTEST_SEGMENT)
    excluded = () if excluded_words is None else read_word_list(excluded_words)
    works = {
        "a": gather_works(a),
        "b": gather_works(b),
        "questioned": [] if questioned is None else gather_works(questioned),
    }
    front_end = choose_front_end(
        [*works["a"], *works["b"]],
        language=language,
        analyser=None,
        tagged=False,
        masked=topic_blind,
        function_words=function_words,
    )
    sides = {side: list(read_works(texts, front_end, ONE_LANGUAGE, spans=True)) for side, texts in works.items()}
    names = {"a": _name(a, "A"), "b": _name(b, "B")}
    if names["a"] == names["b"]:
        names = {side: f"{name} ({side.upper()})" for side, name in names.items()}
    size = _size(sides, names, segment_words)
    groups = {side: _Group(sides[side], size) for side in names}
    preferred, avoided = (_markers(groups["a"], groups["b"], for_a, zeta, markers, excluded) for for_a in (True, False))
    lists = [{marker.word for marker in found} for found in (preferred, avoided)]

    def placed(side: str, text: str, segment: set[str]) -> Segment:
        used, unused = (len(words & segment) / max(len(words), 1) for words in lists)
        return Segment(side=side, text=text, preferred=used, avoided=unused)

    segments, warnings = [], []
    for side, entries in sides.items():
        labels = label_sources([entry.source for entry in entries])
        if side in groups:
            found = zip(groups[side].origins, groups[side].segments, strict=True)
            segments += [placed(side, labels[origin].name, segment) for origin, segment in found]
            continue
        for label, entry in zip(labels, entries, strict=True):
            parts = _Group([entry], size).segments
            segments += [placed(side, label.name, segment) for segment in parts]
            warnings += (
                [] if parts else [f"{label.name} is shorter than a segment of {size:,} words, and is not placed."]
            )
    for side, name in names.items():
        if (count := len(groups[side].segments)) < _AMPLE_SEGMENTS:
            warnings.append(f"{name} makes only {count} segments, so chance alone gives some words a high Zeta.")
        if len(sides[side]) == 1:
            warnings.append(f"{name} is one text, so its words may mark its subject and not its writer.")
    if {entry.document.ids.tobytes() for entry in sides["a"]} & {entry.document.ids.tobytes() for entry in sides["b"]}:
        warnings.append("A text is in both groups.")
    return Contrast(
        name_a=names["a"],
        name_b=names["b"],
        preferred=preferred,
        avoided=avoided,
        segments=tuple(segments),
        warnings=tuple(warnings),
        settings={"zeta": zeta, "segment_words": size, "language": front_end.language, "topic_blind": front_end.masked},
        versions=versions(),
        sources=tuple(entry.source for entries in sides.values() for entry in entries),
    )
