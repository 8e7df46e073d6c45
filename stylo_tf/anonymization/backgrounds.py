"""Computes background statistics from a corpus, one author in memory at a time."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from stylo_tf.anonymization.engine.statistics.background import SAMPLE_WORDS, Background
from stylo_tf.anonymization.engine.statistics.features import FAMILIES, TOTALS, Describer, FeatureSpace, run_kinds
from stylo_tf.anonymization.engine.statistics.frequencies import informative_features
from stylo_tf.anonymization.engine.statistics.pooling import group_alike, mix_samples
from stylo_tf.anonymization.engine.statistics.usage import PAIR_WINDOW, Usage, form_key, lemma_key, pair_keys
from stylo_tf.anonymization.ru import RUSSIAN
from stylo_tf.corpus.works import Work, find_works
from stylo_tf.errors import InputError
from stylo_tf.progress import progress
from stylo_tf.text.language import require_language
from stylo_tf.text.morphology import Morphology, load_morphology
from stylo_tf.text.tokens import Tokens, tokenize
from stylo_tf.text.typography import is_word

_FAMILY_SIZES = {
    "trigrams": 3000,
    "words": 2000,
    "forms": 4000,
    "form_pairs": 4000,
    "tag_runs": 3500,
    "fragments": 10_000,
    "seams": 5000,
}
_SAMPLES_PER_AUTHOR, _SAMPLES_PER_POOL = 8, 12
_NAMING_TOKENS_PER_AUTHOR = 12_000


def _choose_names(by_author: dict[str, list[Work]], describer: Describer, pool: int) -> dict[str, list[str]]:
    """The commonest features. Square roots of each author's counts keep one novel's heroes out."""
    weights: dict[str, Counter[str]] = defaultdict(Counter)
    users: Counter[tuple[str, str]] = Counter()
    for works in progress(by_author.values(), "Choosing features"):
        counts: Counter[tuple[str, str]] = Counter()
        for work in works:
            text = work.read()
            require_language(text, "ru", work.source, "Take it out of the corpus")
            share = _NAMING_TOKENS_PER_AUTHOR // len(works)
            forms = [form.lower() for form in tokenize(text[: 8 * share]).forms()[:share]]
            for form, count in Counter(forms).items():
                for feature in describer.features(form):
                    counts[feature] += count
            for kind in run_kinds(describer.tag):
                counts.update((kind.family, name) for name in kind.names_in(forms))
        users.update(counts.keys())
        for (family, name), count in counts.items():
            weights[family][name] += count**0.5  # type: ignore[assignment]
    shared = {
        family: [name for name, _ in weights[family].most_common() if users[family, name] >= pool]
        for family in FAMILIES
    }
    names = {family: shared[family][: _FAMILY_SIZES.get(family)] for family in FAMILIES}
    return names | {"totals": list(TOTALS)}


def _usage_keys(tokens: Tokens, describer: Describer) -> NDArray[np.uint32]:
    forms = [form.lower() for form in tokens.vocabulary]
    lemmas = np.array([lemma_key(describer.lemma(form)) for form in forms], np.uint64)[tokens.ids]
    words = tokens.where(is_word)
    keys = [np.array(list(map(form_key, forms)), np.uint32)[tokens.ids[words]], lemmas[words].astype(np.uint32)]
    unbroken = words
    for distance in range(1, PAIR_WINDOW + 1):
        unbroken = unbroken[:-1] & words[distance:]
        keys.append(pair_keys(lemmas[:-distance][unbroken], lemmas[distance:][unbroken]))
    return np.concatenate(keys)


def _samples(pieces: Sequence[sparse.csr_array], space: FeatureSpace, pool: int) -> list[NDArray[np.float32]]:
    """From all the pieces of each author, a few samples of each author or of each pool of them."""
    if pool == 1:
        places = (np.unique(np.linspace(0, rows.shape[0] - 1, _SAMPLES_PER_AUTHOR).astype(int)) for rows in pieces)
        return [rows[spread].toarray() for rows, spread in zip(pieces, places, strict=True)]
    forms = np.array([rows[:, space.columns["forms"]].sum(axis=0) for rows in pieces])
    groups = group_alike(forms, pool)
    return [mix_samples([pieces[author] for author in group], pool, _SAMPLES_PER_POOL) for group in groups]


def build_background(
    corpus: str | Path,
    output: str | Path,
    *,
    exclude_authors: Collection[str] = (),
    morphology: str | Morphology | None = None,
    pool: int = 1,
) -> None:
    """Writes the statistics of a Russian corpus, for the `background` argument of `profile` and `anonymize`.

    With a `pool` above 1, each stored sample mixes that many authors, and nothing is kept that fewer of them use.
    """
    by_author: dict[str, list[Work]] = defaultdict(list)
    for work in find_works(corpus):
        by_author[work.author].append(work)
    for author in set(exclude_authors):
        if not by_author.pop(author, None):
            raise InputError(corpus, f"it has no author {author!r} to exclude", "Check the name")
    if len(by_author) < 2 * pool:
        raise InputError(corpus, f"this background needs {2 * pool} authors or more", "Add a folder for each author")
    describer = RUSSIAN.describer(load_morphology(morphology))
    space = FeatureSpace(_choose_names(by_author, describer, pool), describer)
    totals, pieces, usage = np.zeros(space.size), [], []
    for works in progress(by_author.values(), "Counting"):
        texts = [tokenize(work.read()) for work in works]
        pieces.append(sparse.vstack([space.count_samples(tokens, SAMPLE_WORDS // pool) for tokens in texts]).tocsr())
        totals += pieces[-1].sum(axis=0)
        usage.append(
            np.unique(np.concatenate([_usage_keys(tokens, describer) for tokens in texts]), return_counts=True)
        )
    samples = _samples(pieces, space, pool)
    authors = np.repeat(np.arange(len(samples)), list(map(len, samples)))
    counts = np.concatenate(samples)
    Background(
        names={family: list(names) for family, names in space.names.items()},
        totals=totals,
        samples=counts.clip(max=np.iinfo(np.uint16).max).astype(np.uint16),
        sample_authors=authors,
        informative=informative_features(space, counts, authors),
        usage=Usage.merge(usage, int(space.total(totals, "words")), least_users=pool),
    ).save(output)
