"""Reads a corpus into TFRecords, split by work."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from stylo_tf.corpus.loading import file_digest, unlabelled_works
from stylo_tf.corpus.works import Work, find_works
from stylo_tf.errors import InputError
from stylo_tf.pipeline.artifacts import EVAL, TRAIN, UNLABELLED, Artifact, Examples
from stylo_tf.pipeline.component import Component, Job
from stylo_tf.pipeline.records import value_digest
from stylo_tf.pipeline.tfrecords import Row, read_rows, shard_path, write_rows
from stylo_tf.text.language import detect_language

_FEWEST_SHARDS, _WORKS_PER_SHARD = 8, 50


class Text(NamedTuple):
    """One row of `Examples`. `source` is relative to the corpus, so that moving a corpus changes nothing."""

    author: str
    title: str
    source: str
    sha256: str
    text: str


def read_texts(shard: Path) -> Iterator[Text]:
    return (Text(**{name: values[0] for name, values in row.items()}) for row in read_rows(shard))


def split_works(works: list[dict[str, str]], eval_share: float, seed: int) -> list[str]:
    """A work's author and title decide, so an edit moves no work, and few change sides when the corpus grows.

    Every author keeps a work for training, and one with several has at least one held out.
    """
    draws: defaultdict[str, set[float]] = defaultdict(set)
    own = [int(value_digest([seed, work["author"], work["title"]])[:12], 16) / 16**12 for work in works]
    for work, draw in zip(works, own, strict=True):
        draws[work["author"]].add(draw)
    held_out = [
        draw < max(draws[work["author"]]) and (draw < eval_share or draw == min(draws[work["author"]]))
        for work, draw in zip(works, own, strict=True)
    ]
    return [EVAL if flag else TRAIN for flag in held_out]


def _write_shard(task: tuple[Path, list[tuple[Work, dict[str, str]]]]) -> list[str]:
    path, works = task
    languages = []

    def rows() -> Iterator[Row]:
        for work, described in works:
            text = work.read()
            languages.append(detect_language(text))
            yield {name: described[name] for name in Text._fields[:-1]} | {"text": text}

    write_rows(path, rows())
    return languages


def _describe(work: Work, corpus: str | Path) -> dict[str, str]:
    inside = work.path.relative_to(corpus).as_posix() if Path(corpus).is_dir() else work.path.name
    digest = file_digest(work.path) if work.text is None else value_digest(work.text)
    source = inside + work.source.removeprefix(str(work.path))
    return {"author": work.author, "title": work.title, "source": source, "sha256": digest}


@dataclass(frozen=True, eq=False)
class ExampleGen(Component):
    """`corpus` is as for `train`. If not `labelled`, it is a file or a folder of texts, for a `BulkInferrer`.

    With an `eval_corpus`, that is the eval split, and all of `corpus` is the train split.
    """

    corpus: str | Path
    eval_share: float = 0.2
    seed: int = 0
    labelled: bool = True
    eval_corpus: str | Path | None = None

    produces: ClassVar[type[Artifact]] = Examples

    def __post_init__(self) -> None:
        if not 0 < self.eval_share < 1:
            raise InputError("eval_share", f"{self.eval_share} is not between 0 and 1", "Try 0.2")

    def parameters(self) -> dict[str, Any]:
        return {"eval_share": self.eval_share, "seed": self.seed, "labelled": self.labelled}

    def _corpora(self) -> list[str | Path]:
        return [self.corpus] if self.eval_corpus is None else [self.corpus, self.eval_corpus]

    def _works(self, corpus: str | Path) -> list[Work]:
        return find_works(corpus) if self.labelled else unlabelled_works([corpus])

    def _splits(self, rows: list[dict[str, str]], held_out: list[dict[str, str]]) -> list[str]:
        if not self.labelled:
            return [UNLABELLED] * len(rows + held_out)
        if held_out:
            return [TRAIN] * len(rows) + [EVAL] * len(held_out)
        splits = split_works(rows, self.eval_share, self.seed)
        if EVAL not in splits:
            cure = "Add second works, or give --eval_corpus"
            raise InputError(self.corpus, "no author has two works, so none can be held out", cure)
        return splits

    def data(self, inputs: dict[str, Any], root: Path) -> list[dict[str, str]]:
        if any(root.is_relative_to(Path(corpus).resolve()) for corpus in self._corpora()):
            raise InputError(root, "the pipeline's root is inside the corpus", "Name a folder outside it")
        rows, *fixed = ([_describe(work, corpus) for work in self._works(corpus)] for corpus in self._corpora())
        held_out = fixed[0] if fixed else []
        return [
            row | {"split": split} for row, split in zip(rows + held_out, self._splits(rows, held_out), strict=True)
        ]

    def run(self, job: Job) -> dict[str, Any]:
        # Beam's workers may run in another folder.
        works = [replace(work, path=work.path.absolute()) for corpus in self._corpora() for work in self._works(corpus)]
        splits = [row["split"] for row in job.data]
        tasks = []
        for split in sorted(set(splits)):
            own = [(work, row) for work, row, side in zip(works, job.data, splits, strict=True) if side == split]
            count = min(len(own), max(_FEWEST_SHARDS, len(own) // _WORKS_PER_SHARD))
            for number in range(count):
                part = own[number * len(own) // count : (number + 1) * len(own) // count]
                tasks.append((shard_path(job.folder, split, number, count), part))
        languages = [language for some in job.workers.map(_write_shard, tasks, job.scratch) for language in some]
        return {
            "language": max(sorted(set(languages)), key=languages.count),
            "splits": {
                split: [row["source"] for row, side in zip(job.data, splits, strict=True) if side == split]
                for split in set(splits)
            },
        }
