"""`explore`: trees, maps and neighbours of texts that need no labels."""

from collections.abc import Iterable, Iterator, Sequence

from stylo_tf.attribution.members.pronouns import PRONOUNS
from stylo_tf.attribution.provenance import versions
from stylo_tf.corpus.audit import some_of
from stylo_tf.corpus.function_words import WordList, read_word_list
from stylo_tf.corpus.in_memory import Given
from stylo_tf.corpus.loading import choose_front_end
from stylo_tf.errors import InputError
from stylo_tf.exploration import trees
from stylo_tf.exploration.choices import DISTANCES, FEATURES, LINKAGES, require_choice, require_range
from stylo_tf.exploration.counting import LONGEST_NGRAM, Matrix, most_frequent
from stylo_tf.exploration.distances import classical_scaling, distance_table, principal_components
from stylo_tf.exploration.frequency_table import FrequencyTable, find_table
from stylo_tf.exploration.results import Exploration, Placement
from stylo_tf.exploration.sweep import Sweep, neighbours, run_sweep
from stylo_tf.exploration.tabulation import columns_for, count_texts, narrowed
from stylo_tf.exploration.texts import find_texts

_FREQUENT_WORDS, _SWEEP_STEPS, _CULLING_STEPS = 1000, 10, (0, 20, 40)
_FEWEST_TEXTS, _MOST_TEXTS, _SHORTEST_SAMPLE = 3, 5000, 20
_FEW_WORDS, _UNEQUAL = 2000, 10
_SOURCE = "the texts"


def _require_texts(count: int) -> None:
    if count < _FEWEST_TEXTS:
        cure = f"Give {_FEWEST_TEXTS} or more, or cut them into samples with --sample_words"
        raise InputError(_SOURCE, f"there are too few to compare: {count}", cure)
    if count > _MOST_TEXTS:
        cause = f"there are {count:,}, and every pair of at most {_MOST_TEXTS:,} can be compared"
        raise InputError(_SOURCE, cause, "Give fewer, or take longer samples")


def _placements(
    table: FrequencyTable, words: Sequence[int | None], distances: Matrix, clusters: trees.Numbers, sweep: Sweep
) -> Iterator[Placement]:
    for at, (label, nearest) in enumerate(zip(table.labels, neighbours(distances)[:, 0], strict=True)):
        yield Placement(
            name=label.name,
            group=label.group,
            words=words[at],
            cluster=int(clusters[at]),
            nearest=table.labels[nearest].name,
            distance=float(distances[at, nearest]),
            steadiness=float((sweep.nearest[:, at] == nearest).mean()),
        )


def _warnings(texts: Sequence[Placement], settings: int) -> Iterator[str]:
    lengths = [text.words for text in texts if text.words]
    if short := [text.name for text in texts if text.words and text.words < 0.75 * _FEW_WORDS]:
        yield f"Well under {_FEW_WORDS:,} words, at which chance moves a text about: {some_of(short)}."
    if lengths and max(lengths) > _UNEQUAL * min(lengths) and min(lengths) < 5 * _FEW_WORDS:
        yield (
            f"The texts run from {min(lengths):,} to {max(lengths):,} words, and short ones may cluster for being "
            "short. Try --sample_words."
        )
    if copies := [text.name for text in texts if text.distance < 1e-9]:
        yield f"Identical to another text in every feature: {some_of(copies)}."
    if settings < 3:
        yield "The sweep has under three different settings, so the consensus tree tests next to nothing."


def explore(
    texts: Given,
    *,
    distance: str = "cosine",
    features: str = "words",
    ngrams: int | None = None,
    frequent_words: int | None = None,
    culling: float = 0.0,
    word_list: WordList | None = None,
    excluded_words: WordList | None = None,
    drop_pronouns: bool = False,
    sweep: Iterable[int] | None = None,
    culling_sweep: Iterable[float] | None = None,
    consensus: float = 0.5,
    linkage: str = "ward",
    clusters: int | None = None,
    sample_words: int | None = None,
    by_speaker: bool = False,
    topic_blind: bool = False,
    function_words: WordList | None = None,
    language: str | None = None,
    analyser: str | None = None,
) -> Exploration:
    """`texts` are paths, strings, `{name: text}`, a data frame with "text", or a table of frequencies.

    The distances, the dendrogram and the maps use the `frequent_words` commonest features (1,000, or all of
    `word_list`) of those that `culling` percent of the texts have. The consensus tree and the edges sum up every size
    in `sweep` at every culling in `culling_sweep`: by default ten sizes up to `frequent_words`, at 0, 20 and 40 more.
    """
    for name, value, choices in (
        ("distance", distance, DISTANCES),
        ("features", features, FEATURES),
        ("linkage", linkage, LINKAGES),
    ):
        require_choice(name, value, list(choices))
    listed = None if word_list is None else read_word_list(word_list)
    ngrams = {"words": 1, "characters": 3, "tags": 2}[features] if ngrams is None else ngrams
    most = len(listed or range(_FREQUENT_WORDS)) if frequent_words is None else frequent_words
    require_range("ngrams", ngrams, 1, LONGEST_NGRAM)
    require_range("frequent_words", most, 2)
    require_range("culling", culling, 0, 100, whole=False)
    require_range("consensus", consensus, 0.5, 1, whole=False)
    if not isinstance(sweep, Iterable | None) or not isinstance(culling_sweep, Iterable | None):
        raise InputError("the sweep", "it is one number", "Give a list or a range")
    sizes = [] if sweep is None else list(sweep)
    cullings = list(() if culling_sweep is None else culling_sweep) or [
        min(culling + step, 100) for step in _CULLING_STEPS
    ]
    for size in sizes:
        require_range("sweep", size, 2)
    for share in cullings:
        require_range("culling_sweep", share, 0, 100, whole=False)
    if sample_words is not None:
        require_range("sample_words", sample_words, _SHORTEST_SAMPLE)
    excluded = set() if excluded_words is None else set(read_word_list(excluded_words))
    if (listed and (features, ngrams) != ("words", 1)) or ((excluded or drop_pronouns) and features != "words"):
        raise InputError("the word list", "it names words, and other features are counted", "Count single words")
    if drop_pronouns:
        excluded.update(*PRONOUNS.values())

    words: Sequence[int | None]
    if table := find_table(texts):
        if sample_words or by_speaker or topic_blind or function_words or (features, ngrams) != ("words", 1):
            cause = "its features are counted already"
            raise InputError("the table of frequencies", cause, "Give the texts, or leave out the options for counting")
        _require_texts(len(table.labels))
        words, sources, reading = [None] * len(table.labels), [], {"features": "features", "ngrams": 1}
    else:
        works = find_texts(texts, by_speaker)
        if not works:
            _require_texts(0)
        front_end = choose_front_end(
            works,
            language=language,
            analyser=analyser,
            tagged=features == "tags",
            masked=topic_blind,
            function_words=function_words,
        )
        if front_end.language == "other" and (features == "tags" or drop_pronouns):
            cause = "tags and pronouns are known for English and Russian only"
            raise InputError(_SOURCE, cause, "Count words or characters, and list pronouns in --exclude_words")
        counted = count_texts(works, front_end, features, ngrams, sample_words)
        _require_texts(len(counted.labels))
        table = counted.table(
            listed or most_frequent(counted.counts, max([most, *sizes]), {culling, *cullings}, excluded)
        )
        words, sources = counted.words, counted.sources
        reading = {
            "features": features,
            "ngrams": ngrams,
            "language": front_end.language,
            "topic_blind": front_end.masked,
        }

    table = narrowed(table, listed, excluded)
    columns = columns_for(table, most, culling)
    if len(columns) < 2 or not len(columns_for(table, most, min(cullings))):
        raise InputError(
            _SOURCE, "under two features tell them apart", "Cull less, list more words, or give other texts"
        )
    steps = range(1, _SWEEP_STEPS + 1)
    sizes = sizes or sorted({max(len(columns) * step // _SWEEP_STEPS, 2) for step in steps})
    swept = run_sweep(table, sizes, cullings, distance, linkage)
    frequencies = table.values[:, columns]
    distances = distance_table(frequencies, distance)
    links = trees.link(distances, linkage)
    if clusters is not None:
        require_range("clusters", clusters, 2, len(distances))
    found = trees.best_cut(links, distances) if clusters is None else trees.cut(links, clusters)
    placements = tuple(_placements(table, words, distances, found, swept))
    groups = [label.group or label.name for label in table.labels]
    grouped = 1 < len(set(groups)) < len(groups)
    return Exploration(
        texts=placements,
        features=tuple(table.features[at] for at in columns),
        frequencies=frequencies,
        distances=distances,
        dendrogram=trees.dendrogram(links, swept.support),
        consensus=trees.consensus_tree(swept.support, len(distances), consensus),
        trees=len(swept.nearest),
        edges=swept.edges,
        pca=principal_components(frequencies),
        mds=classical_scaling(distances),
        silhouette=trees.silhouette(distances, found),
        rand_index=trees.adjusted_rand_index(groups, trees.cut(links, len(set(groups)))) if grouped else None,
        warnings=tuple(_warnings(placements, len(swept.nearest))),
        settings={
            "distance": distance,
            **reading,
            "culling": culling,
            "excluded_words": sorted(excluded),
            "sweep": sizes,
            "culling_sweep": cullings,
            "consensus": consensus,
            "linkage": linkage,
            "sample_words": sample_words,
        },
        versions=versions(),
        sources=tuple(sources),
    )
