"""Counts what each split holds."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from stylo_tf.pipeline.artifacts import Artifact, Examples, ExampleStatistics
from stylo_tf.pipeline.component import Component, Job
from stylo_tf.pipeline.example_gen import read_texts
from stylo_tf.text.tokens import tokenize


def _count(shard: Path) -> list[tuple[str, dict[str, int]]]:
    tokenised = ((text.author, tokenize(text.text)) for text in read_texts(shard))
    return [
        (author, {"works": 1, "sentences": len(tokens.sentence_bounds) - 1, "words": tokens.word_count()})
        for author, tokens in tokenised
    ]


@dataclass(frozen=True, eq=False)
class StatisticsGen(Component):
    examples: Component

    consumes: ClassVar[dict[str, type[Artifact]]] = {"examples": Examples}
    produces: ClassVar[type[Artifact]] = ExampleStatistics

    def run(self, job: Job) -> dict[str, Any]:
        shards = job.inputs["examples"].shards()
        splits: defaultdict[str, defaultdict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        for shard, works in zip(shards, job.workers.map(_count, shards, job.scratch), strict=True):
            for author, counts in works:
                splits[shard.parent.name.removeprefix("Split-")][author].update(counts)
        return {split: {**sum(own.values(), Counter()), "authors": own} for split, own in splits.items()}
