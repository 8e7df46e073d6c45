"""From a brief to the Russian text that it was taken from."""

import json
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import tensorflow.compat.v1 as tf
from tensor2tensor.data_generators import generator_utils, problem, text_encoder, text_problems

from stylo_tf.briefs.compressed import Compressor
from stylo_tf.briefs.examples import TrainingData, training_data
from stylo_tf.briefs.plain import model_words
from stylo_tf.briefs.typed import SUMMARY, brief_words, kind_and_brief
from stylo_tf.errors import InputError
from stylo_tf.models.rewriter.batches import Example
from stylo_tf.models.rewriter.t2t_checkpoint import STYLES_FILE
from stylo_tf.models.rewriter.vocabulary import Vocabulary
from stylo_tf.text.morphology import load_morphology

_TRAINING_SHARDS = 10
_LENGTHS_FILE = "lengths.json"
# Data without that file have no longer example.
_FIRST_RELEASE_LENGTH = 64


class _TextEncoder(text_encoder.TextEncoder):
    """tensor2tensor adds the end id itself."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__(num_reserved_ids=0)
        self.vocabulary = vocabulary

    @property
    def vocab_size(self) -> int:
        return len(self.vocabulary)

    def encode(self, text: str) -> list[int]:
        return self.vocabulary.pieces(model_words(text))

    def decode(self, ids: Iterable[int], strip_extraneous: bool = False) -> str:
        return " ".join(self.vocabulary.words(ids))

    def decode_list(self, ids: Iterable[int]) -> list[str]:
        return [self.decode([piece]) for piece in ids]


class _BriefEncoder(_TextEncoder):
    @cached_property
    def _compressor(self) -> Compressor:
        return Compressor(load_morphology())

    def encode(self, text: str) -> list[int]:
        kind, brief = kind_and_brief(text, SUMMARY)
        try:
            return self.vocabulary.inputs(brief_words(brief, self._compressor, kind, text))[:-1]
        except InputError as error:
            sys.exit(str(error))


def _read(tmp_dir: Path) -> TrainingData:
    corpus = tmp_dir / "corpus"
    pairs = next((path for path in (tmp_dir / "pairs.tsv", tmp_dir / "pairs.jsonl") if path.exists()), None)
    if not corpus.exists() and not pairs:
        cure = "Put Russian texts in its corpus/<author>/, or summaries and texts in its pairs.tsv or pairs.jsonl"
        raise InputError(tmp_dir, "this --tmp_dir holds nothing to train on", cure)
    flags = tf.flags.FLAGS
    count = (flags.max_cases if "max_cases" in flags else 0) or None
    return training_data(Vocabulary.shipped(), corpus if corpus.exists() else None, pairs, count=count, max_pieces=None)


def _records(examples: list[Example]) -> Iterator[dict[str, Any]]:
    return (example._asdict() for example in examples)


class RussianBriefToText(text_problems.Text2TextProblem):
    """Reads `corpus/<author>/<work>`, `pairs.tsv` or `pairs.jsonl` under `--tmp_dir`."""

    def feature_encoders(self, data_dir: str) -> dict[str, _TextEncoder]:
        vocabulary = Vocabulary.shipped()
        return {"inputs": _BriefEncoder(vocabulary), "targets": _TextEncoder(vocabulary)}

    def hparams(self, defaults: Any, model_hparams: Any) -> None:
        """tensor2tensor skips an example that is over `max_length` without a word, so that follows the data."""
        super().hparams(defaults, model_hparams)
        if "max_length" not in model_hparams.values():
            return
        path, lengths = os.path.join(model_hparams.get("data_dir") or "", _LENGTHS_FILE), {_FIRST_RELEASE_LENGTH: 0}
        if tf.gfile.Exists(path):
            with tf.gfile.GFile(path) as stream:
                lengths = {int(length): count for length, count in json.load(stream).items()}
        limit = model_hparams.max_length = model_hparams.max_length or -(-max(lengths) // 8) * 8
        if skipped := sum(count for length, count in lengths.items() if length > limit):
            tf.logging.warning("max_length=%d leaves out %d of %d pairs", limit, skipped, sum(lengths.values()))
        # On a TPU, a batch has room for `batch_size // max_length` examples.
        model_hparams.batch_size = max(model_hparams.batch_size, limit)

    def generate_data(self, data_dir: str, tmp_dir: str, task_id: int = -1) -> None:
        splits = (problem.DatasetSplit.TRAIN, problem.DatasetSplit.EVAL)
        if all(tf.gfile.Glob(self.filepattern(data_dir, split)) for split in splits):
            tf.logging.warning("%s has this problem's data already. Delete it to generate anew.", data_dir)
            return
        try:
            data = _read(Path(tmp_dir))
        except InputError as error:
            sys.exit(f"{self.name}: {error}")
        with tf.gfile.GFile(os.path.join(data_dir, STYLES_FILE), "w") as stream:
            stream.write(json.dumps(data.vocabulary.styles))
        lengths = Counter(max(map(len, example)) for example in (*data.training, *data.held_out))
        with tf.gfile.GFile(os.path.join(data_dir, _LENGTHS_FILE), "w") as stream:
            stream.write(json.dumps(lengths))
        tf.logging.info("%d pairs, of at most %d pieces", lengths.total(), max(lengths))
        generator_utils.generate_dataset_and_shuffle(
            _records(data.training),
            self.training_filepaths(data_dir, _TRAINING_SHARDS, shuffled=False),
            _records(data.held_out),
            self.dev_filepaths(data_dir, 1, shuffled=False),
        )
