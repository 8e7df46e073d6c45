"""The texts to explore, each with a short name of its own and perhaps a group."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from stylo_tf.corpus.gathering import gather_works, speakers_works
from stylo_tf.corpus.in_memory import Given
from stylo_tf.corpus.loading import Source
from stylo_tf.corpus.works import Work
from stylo_tf.ledger import each_readable
from stylo_tf.progress import notices

_FEWEST_WORDS_OF_A_SPEAKER = 500


@dataclass(frozen=True)
class Label:
    """`group` is an author, or empty. It colours the figures and checks the clusters, and never shapes them."""

    name: str
    group: str


def _main_speakers(play: Work) -> list[Work]:
    parts = speakers_works(play.path)
    main = [part for part in parts if len(part.read().split()) >= _FEWEST_WORDS_OF_A_SPEAKER]
    if minor := len(parts) - len(main):
        notices.info("%s: left out %d speakers with under %d words.", play.source, minor, _FEWEST_WORDS_OF_A_SPEAKER)
    return main


def find_texts(texts: Given, by_speaker: bool) -> list[Work]:
    works = gather_works(texts)
    return [part for _, parts in each_readable(works, _main_speakers) for part in parts] if by_speaker else works


def group_in_name(name: str) -> str:
    """As in R's stylo: what comes before the first underscore."""
    group, underscore, _ = name.partition("_")
    return group if underscore else ""


def _labels(sources: Sequence[Source]) -> Iterator[Label]:
    files = [Path(source.name).absolute() for source in sources if os.path.isfile(source.name)]
    folders = {file.parent for file in files}
    # Folders are authors, unless they are sets of `author_title` files, such as "known" and "questioned".
    prefixes = Counter(group_in_name(file.stem) for file in files)
    repeated = sum(times for prefix, times in prefixes.items() if prefix and times > 1)
    by_prefix = len(prefixes) > len(folders) and 2 * repeated > len(files)
    plays = {source.name.rpartition("#")[0] for source in sources}
    for source in sources:
        path, play = Path(source.name).absolute(), source.name.rpartition("#")[0]
        if source.author:
            yield Label(f"{source.author}/{source.title}", source.author)
        elif os.path.isfile(source.name) and len(folders) > 1:
            yield Label(f"{path.parent.name}/{path.stem}", group_in_name(path.stem) if by_prefix else path.parent.name)
        elif os.path.isfile(source.name):
            yield Label(path.stem, group_in_name(path.stem))
        elif os.path.isfile(play):
            stem = Path(play).stem
            yield Label(f"{stem}/{source.title}", stem) if len(plays) > 1 else Label(source.title, "")
        else:
            yield Label(source.title, group_in_name(source.title))


def distinct(labels: Sequence[Label]) -> list[Label]:
    """Tables and trees tell texts apart by name alone."""
    taken: set[str] = set()
    repeats: Counter[str] = Counter()
    kept = []
    for label in labels:
        name = label.name
        while name in taken:
            repeats[label.name] += 1
            name = f"{label.name} ({repeats[label.name] + 1})"
        taken.add(name)
        kept.append(Label(name, label.group))
    return kept


def label_sources(sources: Sequence[Source]) -> list[Label]:
    return distinct(list(_labels(sources)))
