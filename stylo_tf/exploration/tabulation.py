"""From texts to a table of frequencies, and from a table to the columns that one setting uses."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.loading import Source, file_digest, read_works, require_front_end_language, text_digest
from stylo_tf.corpus.masked import is_masked_file
from stylo_tf.corpus.works import Work
from stylo_tf.exploration.counting import Counts, WordCounter, count_features, relative_frequencies
from stylo_tf.exploration.frequency_table import FrequencyTable
from stylo_tf.exploration.texts import Label, distinct, label_sources
from stylo_tf.exploration.trees import Numbers
from stylo_tf.ledger import each_readable
from stylo_tf.progress import notices, progress

ONE_LANGUAGE = "Keep to one language, or give --language=other to compare the texts anyway"


@dataclass(frozen=True, eq=False)
class Counted:
    """A row for each text, or each sample of one."""

    labels: list[Label]
    counts: list[Counts]
    words: list[int]
    sources: list[Source]

    def table(self, features: Sequence[str]) -> FrequencyTable:
        return FrequencyTable(self.labels, features, relative_frequencies(self.counts, features))


Row = tuple[Counts, int]


def _whole_words(works: Sequence[Work], front_end: FrontEnd) -> Iterator[tuple[Source, list[Row]]]:
    counter, digest_of = WordCounter(), cache(file_digest)

    def read(work: Work) -> str:
        text = work.read()
        require_front_end_language(text, work.source, front_end, ONE_LANGUAGE)
        return text

    for work, text in each_readable(progress(works, "Reading"), read):
        counts = counter.count(text)
        digest = digest_of(work.path) if work.path.is_file() else text_digest(text)
        words = sum(counts.values())
        yield Source(work.author, work.title, work.source, digest, words), [(counts, words)]


def _any_features(
    works: Sequence[Work], front_end: FrontEnd, features: str, ngrams: int, sample_words: int | None
) -> Iterator[tuple[Source, list[Row]]]:
    for entry in read_works(works, front_end, ONE_LANGUAGE):
        parts = entry.document.split(sample_words) if entry.source.words else []
        yield entry.source, [(count_features(part, features, ngrams), part.word_count) for part in parts]


def count_texts(
    works: Sequence[Work], front_end: FrontEnd, features: str, ngrams: int, sample_words: int | None
) -> Counted:
    plain = (features, ngrams, sample_words, front_end.masked) == ("words", 1, None, False)
    plain = plain and not any(work.text is None and is_masked_file(work.path) for work in works)
    read = _whole_words(works, front_end) if plain else _any_features(works, front_end, features, ngrams, sample_words)
    sources, texts = [], []
    for source, parts in read:
        if source.words:
            sources.append(source)
            texts.append(parts)
        else:
            notices.warning("%s: skipped, since it has no words.", source.name)
    labels = [
        Label(f"{label.name} [{number}]", label.group or label.name) if sample_words else label
        for label, parts in zip(label_sources(sources), texts, strict=True)
        for number in range(1, len(parts) + 1)
    ]
    rows = [row for parts in texts for row in parts]
    return Counted(distinct(labels), [counts for counts, _ in rows], [words for _, words in rows], sources)


def narrowed(table: FrequencyTable, wanted: Sequence[str] | None, excluded: Collection[str]) -> FrequencyTable:
    """The `wanted` features in their order, or else all, less the `excluded` and those that never vary."""
    places = {feature.lower(): at for at, feature in reversed(list(enumerate(table.features)))}
    columns = range(len(table.features)) if wanted is None else [places[word] for word in wanted if word in places]
    varies = np.ptp(table.values, axis=0) > 0
    kept = [at for at in columns if varies[at] and table.features[at].lower() not in excluded]
    return replace(table, features=[table.features[at] for at in kept], values=table.values[:, kept])


def columns_for(table: FrequencyTable, most: int, culling: float) -> Numbers:
    return np.flatnonzero(100 * np.count_nonzero(table.values, axis=0) >= culling * len(table.values))[:most]
