"""Texts with or without authors, from whatever holds them: files, folders, tables, a play's speakers, or memory."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from stylo_tf.corpus.audit import some_of
from stylo_tf.corpus.in_memory import Given, questioned_works
from stylo_tf.corpus.works import Work, find_works
from stylo_tf.errors import InputError
from stylo_tf.text.reading import TABLE_SUFFIXES, read_speeches

_CORPUS_SUFFIXES = (*TABLE_SUFFIXES, ".json", ".zip", ".mbox")


def speakers_works(play: Path, wanted: Iterable[str] | None = None) -> list[Work]:
    """A work for each speaker of a TEI play, or for those `wanted`."""
    speeches = read_speeches(play)
    # Editions often add the play to a speaker's name: "Banquo_Mac".
    stems = Counter(speaker.partition("_")[0] for speaker in speeches)
    spellings = {stem.casefold(): speaker for speaker in speeches if stems[stem := speaker.partition("_")[0]] == 1}
    spellings |= {speaker.casefold(): speaker for speaker in speeches}
    works = []
    for name in speeches if wanted is None else wanted:
        if (speaker := spellings.get(name.strip().casefold())) is None:
            listed = some_of(sorted(speeches, key=lambda speaker: -len(speeches[speaker])))
            raise InputError(play, f"nobody called “{name}” speaks in it", f"Name one of: {listed}")
        works.append(Work("", speaker, f"{play}#{speaker}", play, speeches[speaker]))
    return works


def _special_works(item: object) -> list[Work] | None:
    if not isinstance(item, str | os.PathLike):
        return None
    name = os.fspath(item)
    if os.path.isfile(name) and name.lower().endswith(_CORPUS_SUFFIXES) and not name.lower().endswith(".fb2.zip"):
        return find_works(name)
    play, _, speakers = name.rpartition("#")
    if os.path.isfile(play) and not os.path.exists(name):
        return speakers_works(Path(play), speakers.split(","))
    return None


def gather_works(given: Given) -> list[Work]:
    """As `questioned_works`. A path may also be a corpus in one file, or `play.xml#speaker,speaker`."""
    if not isinstance(given, str | os.PathLike | list | tuple):
        return questioned_works(given)
    items = given if isinstance(given, list | tuple) else [given]
    special = list(map(_special_works, items))
    if not any(special):
        return questioned_works(items)
    return [work for item, works in zip(items, special, strict=True) for work in works or questioned_works([item])]
