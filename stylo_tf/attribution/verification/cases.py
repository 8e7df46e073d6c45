"""Same author or not: from what a user gives to the cases that are weighed."""

import csv
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from stylo_tf.attribution.verification.reference import find_reference
from stylo_tf.attribution.verification.results import Verifications
from stylo_tf.attribution.verification.weighing import FEWEST_WORDS, Case, Verifier, Writing
from stylo_tf.corpus.audit import some_of
from stylo_tf.corpus.function_words import WordList
from stylo_tf.corpus.gathering import gather_works
from stylo_tf.corpus.in_memory import Given, given_name
from stylo_tf.corpus.loading import Entry, choose_front_end, load_corpus, read_works
from stylo_tf.corpus.masked import is_masked_file
from stylo_tf.corpus.works import Work
from stylo_tf.errors import InputError
from stylo_tf.ledger import each_readable
from stylo_tf.text.formats import limits
from stylo_tf.text.morphology import Morphology
from stylo_tf.text.reading import decode

_ONE_LANGUAGE = "The known, questioned and reference texts must be in one language"
_LONGEST_LINE = 100_000
_PAIR_FORMS = "Give a table with the columns “known” and “questioned”, or a list of such pairs"


class _Bench:
    """Reads every text of some cases in one way."""

    def __init__(
        self,
        case_works: Sequence[Work],
        reference: Given,
        *,
        calibration: Given | None = None,
        topic_blind: bool = False,
        function_words: WordList | None = None,
        language: str | None = None,
        analyser: str | Morphology | None = None,
        seed: int = 0,
    ) -> None:
        if not 0 <= seed < 2**32:
            raise InputError("seed", f"{seed} is out of range", f"Give a number from 0 to {2**32 - 1}")
        given = {"the reference": reference} | ({} if calibration is None else {"the calibration set": calibration})
        others = {role: find_reference(texts) for role, texts in given.items()}
        everything = [*case_works, *(work for works in others.values() for work in works)]
        stored = [work for work in everything if work.text is None and is_masked_file(work.path)]
        # Function words are derived from the reference, so that the case's own subject stays out of them.
        front_end = choose_front_end(
            stored or others["the reference"],
            language=language,
            analyser=analyser,
            tagged=True,
            masked=topic_blind,
            function_words=function_words,
        )
        self._reading = replace(front_end, masked=bool(stored))
        self._entries: dict[tuple[Work, ...], list[Entry]] = {}
        corpora = [
            load_corpus(given_name(given[role], role), works, self._reading, _ONE_LANGUAGE)
            for role, works in others.items()
        ]
        self.verifier = Verifier(front_end, corpora[0], corpora[1] if len(corpora) > 1 else None, seed)

    def read(self, works: Sequence[Work]) -> list[Entry]:
        """Once, however many cases have them."""
        if (key := tuple(works)) not in self._entries:
            self._entries[key] = list(read_works(works, self._reading, _ONE_LANGUAGE, spans=True))
        return self._entries[key]

    def known(self, given: Given, works: Sequence[Work]) -> Writing:
        """Subfolders may be one person's letters and essays, or a corpus of several people given by mistake."""
        entries, warnings = self.read(works), []
        authors = sorted({entry.source.author for entry in entries} - {""})
        if is_folder := isinstance(given, str | os.PathLike) and os.path.isdir(given):
            places = (work.path.relative_to(str(given)).parts for work in works)
            if len(folders := sorted({parts[0] for parts in places if len(parts) > 1})) > 1:
                warnings.append(
                    f"The known texts lie in several folders ({some_of(folders)}), and are all taken for one person's."
                )
        if len(authors) > 1:
            raise InputError(
                _name(given, "the known texts"),
                f"they have several authors ({some_of(authors)})",
                "Give one author's texts",
            )
        author = authors[0] if authors else Path(str(given)).resolve().name * is_folder
        return Writing(_name(given, "the known texts"), entries, author, tuple(warnings))


def _name(given: Given, otherwise: str) -> str:
    return os.fspath(given) if isinstance(given, str | os.PathLike) and os.path.exists(given) else otherwise


def _pooled(entries: Sequence[Entry], name: str) -> Writing:
    if len(entries) == 1:
        return Writing(entries[0].source.name, entries)
    warning = f"These {len(entries):,} texts are weighed together, on the assumption that one person wrote them all."
    return Writing(f"{name} ({len(entries):,} texts, pooled)", entries, warnings=(warning,))


def _questioned(entries: Sequence[Entry], name: str, pool: bool) -> Iterator[Writing]:
    """Each text alone, but for those too short to be judged so. A table's senders are never pooled with each other."""
    by_sender: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        if pool or entry.source.words < FEWEST_WORDS:
            by_sender[entry.source.author].append(entry)
        else:
            yield _pooled([entry], name)
    yield from (_pooled(texts, f"{name}, {sender}" if sender else name) for sender, texts in by_sender.items())


def verify(
    known: Given,
    reference: Given,
    questioned: Given,
    *,
    calibration: Given | None = None,
    pool: bool = False,
    topic_blind: bool = False,
    function_words: WordList | None = None,
    language: str | None = None,
    analyser: str | Morphology | None = None,
    seed: int = 0,
) -> Any:
    """Did the author of the `known` texts write the `questioned` one, or somebody like the `reference` authors?

    Returns a `Verification`, or `Verifications` for several questioned texts. Texts under 100 words are weighed
    together, and with `pool` all are. `reference` is a labelled corpus, or texts by as many different people. The
    trials run among its authors, or among those of `calibration`.
    """
    known_works, asked_works = gather_works(known), gather_works(questioned)
    bench = _Bench(
        [*known_works, *asked_works],
        reference,
        calibration=calibration,
        topic_blind=topic_blind,
        function_words=function_words,
        language=language,
        analyser=analyser,
        seed=seed,
    )
    alone = questioned[0] if isinstance(questioned, list) and len(questioned) == 1 else questioned
    owned, asked = bench.known(known, known_works), bench.read(asked_works)
    cases = [Case(owned, writing) for writing in _questioned(asked, _name(alone, "the questioned texts"), pool)]
    results = bench.verifier.weigh(cases)
    return results[0] if len(cases) == 1 else results


def _listed_pairs(path: Path) -> list[tuple[Given, Given]]:
    """Paths in the table count from its own folder. Rows above its header are passed over."""
    lines = decode(limits.read_bytes(path, limits.MAX_TABLE_BYTES), path).splitlines()
    for separator in ",;\t":
        rows = (
            next(csv.reader([line[:_LONGEST_LINE]], delimiter=separator, skipinitialspace=True), []) for line in lines
        )
        numbered = enumerate(([cell.strip() for cell in row] for row in rows), start=1)
        headers = ([cell.lower() for cell in row] for _, row in numbered)
        if names := next((names for names in headers if {"known", "questioned"} <= set(names)), None):
            break
    else:
        raise InputError(path, "it does not name the columns", _PAIR_FORMS)
    pairs: list[tuple[Given, Given]] = []
    for number, row in numbered:
        cells = dict(zip(names, row, strict=False))
        if cells.get("known") and cells.get("questioned"):
            pairs.append((path.parent / cells["known"], path.parent / cells["questioned"]))
        elif any(row):
            raise InputError(f"{path}, line {number}", "a path is missing", "Give both paths")
    return pairs


def _pairs(pairs: Any) -> list[tuple[Given, Given]]:
    if isinstance(pairs, str | os.PathLike):
        return _listed_pairs(Path(pairs))
    try:
        rows = pairs.to_dict("records") if hasattr(pairs, "columns") else pairs
        ordered = ((row["known"], row["questioned"]) if isinstance(row, dict) else row for row in rows)
        return [(known, questioned) for known, questioned in ordered]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError("the pairs", "an item is no pair of known and questioned texts", _PAIR_FORMS) from error


def verify_pairs(pairs: str | Path | Iterable[Any], reference: Given, **options: Any) -> Verifications:
    """A batch of cases, each `(known, questioned)`, with the options of `verify`. A case's questioned texts are pooled.

    `pairs` may also be a data frame, or the path of a CSV file, with the columns "known" and "questioned".
    """
    if not (listed := _pairs(pairs)):
        raise InputError(given_name(pairs, "the pairs"), "no pair is given", _PAIR_FORMS)
    found = list(each_readable(listed, lambda pair: [gather_works(side) for side in pair]))
    bench = _Bench([work for _, sides in found for works in sides for work in works], reference, **options)

    def read(listing: tuple[tuple[Given, Given], list[list[Work]]]) -> Case:
        (known, questioned), (known_works, asked_works) = listing
        return Case(
            bench.known(known, known_works), _pooled(bench.read(asked_works), _name(questioned, "the questioned texts"))
        )

    return bench.verifier.weigh([case for _, case in each_readable(found, read)])
