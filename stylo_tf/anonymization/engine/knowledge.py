"""What is known besides the text: nothing, the writer's other texts, or everybody's."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.engine.statistics.background import SAMPLE_WORDS, Background
from stylo_tf.anonymization.engine.statistics.features import FeatureSpace
from stylo_tf.corpus.in_memory import given_name
from stylo_tf.corpus.personal import personal_works
from stylo_tf.corpus.works import find_works
from stylo_tf.errors import InputError
from stylo_tf.progress import notices, progress
from stylo_tf.text.language import LANGUAGE_NAMES, detect_language, has_old_spelling, require_language
from stylo_tf.text.reading import clean_prose
from stylo_tf.text.tokens import Tokens, tokenize

Level = Literal["text", "own", "suspects"]
# A file, a folder, a ZIP, mail or a chat; or texts in memory, by name.
OwnTexts = str | Path | Mapping[str, str]

WRITER = "(the writer)"
_SHORTEST_SAMPLE = 150
_MOST_LISTED = 3
_MOST_SAMPLES = 1500
_MOST_SAMPLES_OF_ONE_AUTHOR = 80


@dataclass(frozen=True, eq=False)
class Samples:
    """Rows of feature counts. `authors` index `names`; a background author's name is None."""

    counts: NDArray[np.float32]
    authors: NDArray[np.int64]
    names: Sequence[str | None]


@dataclass(frozen=True, eq=False)
class Knowledge:
    """Texts by author. `writer` is None where the user gave suspects and did not say which one they are."""

    level: Level = "text"
    texts: dict[str, list[Tokens]] = field(default_factory=dict)
    writer: str | None = WRITER
    # What each text is called, in the order of `texts`.
    sources: dict[str, list[str]] = field(default_factory=dict)

    def samples(self, space: FeatureSpace, background: Background, words: int, random: np.random.Generator) -> Samples:
        """Samples of about `words` words. Background authors stand in for rivals who are not known."""
        least = min(sum(tokens.word_count() for tokens in texts) for texts in self.texts.values())
        length = max(min(words, SAMPLE_WORDS, least // 2), _SHORTEST_SAMPLE)
        most = max(min(_MOST_SAMPLES // len(self.texts), _MOST_SAMPLES_OF_ONE_AUTHOR), 2)
        blocks = [_sample_author(texts, space, length, most) for texts in self.texts.values()]
        counts, authors = np.concatenate(blocks), np.repeat(np.arange(len(blocks)), list(map(len, blocks)))
        if self.level == "suspects":
            return Samples(counts, authors, list(self.texts))
        rivals = background.sample_authors
        return Samples(
            np.concatenate([counts, background.samples_like(length, random)]),
            np.concatenate([authors, rivals + 1]),
            [WRITER, *[None] * (rivals.max() + 1)],
        )


def _sample_author(texts: list[Tokens], space: FeatureSpace, length: int, most: int) -> NDArray[np.float32]:
    """Short texts, such as posts, are pooled until they fill a sample."""
    rows, pool = [], np.zeros(space.size, np.float32)
    words = sum(tokens.word_count() for tokens in texts)
    for tokens in texts:
        share = max(1, round(most * tokens.word_count() / words))
        for row in space.count_samples(tokens, length, share).toarray():
            pool = pool + row
            if space.total(pool, "words") >= 0.7 * length:
                rows.append(pool)
                pool = np.zeros_like(pool)
    return np.array(rows[:: -(-len(rows) // most)] if rows else [pool])


def _fingerprint(tokens: Tokens) -> int:
    return hash(tuple(tokens.forms()))


def _own_texts(own: OwnTexts, sender: str | None, language: str) -> list[tuple[str, Tokens]]:
    """With their sources. People write in several languages, so texts in another are passed over."""
    if isinstance(own, Mapping):
        if strange := [name for name, text in own.items() if not isinstance(text, str)]:
            raise InputError(strange[0], "the text is not a string", "Give `own` as a path, or as names and strings")
        texts = [(str(name), clean_prose(text)) for name, text in own.items()]
    else:
        texts = [(work.source, work.read()) for work in personal_works(own, sender)]
    usable = {source for source, text in texts if detect_language(text) == language and not has_old_spelling(text)}
    name = LANGUAGE_NAMES[language]
    if not usable:
        raise InputError(given_name(own, "own"), f"it holds no text in {name}", f"Give the writer's texts in {name}")
    if others := [source for source, _ in texts if source not in usable]:
        listed = ", ".join(others[:_MOST_LISTED]) + ", …" * (len(others) > _MOST_LISTED)
        notices.warning("Passed over, as not in modern %s (%d): %s", name, len(others), listed)
    return [(source, tokenize(text)) for source, text in texts if source in usable]


def require_own_for(sender: str | None, own: object) -> None:
    if sender is not None and own is None:
        raise InputError("--sender", "it says whose messages in a chat or a mailbox are the writer's", "Give --own too")


def read_knowledge(
    language: str,
    own: OwnTexts | None,
    suspects: str | Path | None,
    author: str | None,
    questioned: Collection[str] = (),
    sender: str | None = None,
) -> Knowledge:
    """Leaves out copies of the `questioned` texts, which any attacker would match with themselves."""
    if author is not None and suspects is None:
        raise InputError("--author", "it says which of the suspects the writer is", "Give --suspects too")
    require_own_for(sender, own)
    if own is None and suspects is None:
        return Knowledge()
    seen = {_fingerprint(tokenize(text)) for text in questioned}
    owners: dict[int, str] = {}
    texts: dict[str, list[Tokens]] = {}
    sources: dict[str, list[str]] = {}

    def add(name: str, tokens: Tokens, source: str) -> None:
        if (fingerprint := _fingerprint(tokens)) in seen:
            notices.info("%s is a text under study, so it is not used as a reference", source)
        elif fingerprint not in owners:
            owners[fingerprint] = name
            texts.setdefault(name, []).append(tokens)
            sources.setdefault(name, []).append(source)

    for work in progress(find_works(suspects) if suspects else [], "Reading the suspects"):
        require_language(text := work.read(), language, work.source, "Take it out of the folder")
        add(work.author, tokenize(text), work.source)
    if author is not None and author not in texts and own is None:
        cure = f"Choose among {', '.join(list(texts)[:30])}, or give the writer's texts with --own"
        raise InputError(suspects, f"it has no other text by {author!r}", cure)
    if own is not None:
        own_texts = _own_texts(own, sender, language)
        filed_under = (owners.get(_fingerprint(tokens)) for _, tokens in own_texts)
        author = author or next(filter(None, filed_under), WRITER)
        for source, tokens in own_texts:
            add(author, tokens, source)
        if author not in texts:
            cure = "Give the writer's other texts"
            raise InputError(given_name(own, "own"), "it holds only the text under study", cure)
    if suspects is not None and len(texts) < 2:
        raise InputError(suspects, "it holds one author", "Add other suspects, or give the folder as --own")
    return Knowledge(level="own" if suspects is None else "suspects", texts=texts, writer=author, sources=sources)
