"""Computes background statistics from a corpus, one work in memory at a time."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from stylo_tf.anonymization.engine.statistics.background import SAMPLE_WORDS, Background
from stylo_tf.anonymization.engine.statistics.features import FAMILIES, TOTALS, Describer, FeatureSpace, run_kinds
from stylo_tf.anonymization.engine.statistics.frequencies import informative_features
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
_SAMPLES_PER_AUTHOR = 8
_NAMING_TOKENS_PER_AUTHOR = 12_000


def _choose_names(by_author: dict[str, list[Work]], describer: Describer) -> dict[str, list[str]]:
    """The commonest features. Square roots of each author's counts keep one novel's heroes out."""
    weights: dict[str, Counter[str]] = defaultdict(Counter)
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
        for (family, name), count in counts.items():
            weights[family][name] += count**0.5  # type: ignore[assignment]
    names = {
        family: [name for name, _ in weights[family].most_common(_FAMILY_SIZES.get(family))] for family in FAMILIES
    }
    return names | {"totals": list(TOTALS)}


def _usage_counts(tokens: Tokens, describer: Describer) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
    forms = [form.lower() for form in tokens.vocabulary]
    lemmas = np.array([lemma_key(describer.lemma(form)) for form in forms], np.uint64)[tokens.ids]
    words = tokens.where(is_word)
    keys = [np.array(list(map(form_key, forms)), np.uint32)[tokens.ids[words]], lemmas[words].astype(np.uint32)]
    unbroken = words
    for distance in range(1, PAIR_WINDOW + 1):
        unbroken = unbroken[:-1] & words[distance:]
        keys.append(pair_keys(lemmas[:-distance][unbroken], lemmas[distance:][unbroken]))
    return np.unique(np.concatenate(keys), return_counts=True)


def _spread(samples: Sequence[sparse.csr_array]) -> NDArray[np.float32]:
    stacked = sparse.vstack(samples).tocsr()
    return stacked[np.unique(np.linspace(0, stacked.shape[0] - 1, _SAMPLES_PER_AUTHOR).astype(int))].toarray()


def build_background(
    corpus: str | Path,
    output: str | Path,
    *,
    exclude_authors: Collection[str] = (),
    morphology: str | Morphology | None = None,
) -> None:
    """Writes the statistics of a Russian corpus, for the `background` argument of `profile` and `anonymize`."""
    by_author: dict[str, list[Work]] = defaultdict(list)
    for work in find_works(corpus):
        by_author[work.author].append(work)
    for author in set(exclude_authors):
        if not by_author.pop(author, None):
            raise InputError(corpus, f"it has no author {author!r} to exclude", "Check the name")
    if len(by_author) < 2:
        raise InputError(corpus, "a background needs two authors or more", "Add a folder for each author")
    describer = RUSSIAN.describer(load_morphology(morphology))
    space = FeatureSpace(_choose_names(by_author, describer), describer)
    totals, samples, usage = np.zeros(space.size), [], []
    for works in progress(by_author.values(), "Counting"):
        counted = []
        for work in works:
            tokens = tokenize(work.read())
            counted.append(space.count_samples(tokens, SAMPLE_WORDS))
            totals += counted[-1].sum(axis=0)
            usage.append(_usage_counts(tokens, describer))
        samples.append(_spread(counted))
    authors = np.repeat(np.arange(len(samples)), list(map(len, samples)))
    counts = np.concatenate(samples)
    Background(
        dict(space.names),  # type: ignore[arg-type]
        totals,
        counts.clip(max=np.iinfo(np.uint16).max).astype(np.uint16),
        authors,
        informative_features(space, counts, authors),
        Usage.merge(usage, int(space.total(totals, "words"))),
    ).save(output)
