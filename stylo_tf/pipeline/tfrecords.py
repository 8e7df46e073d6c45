"""Rows as gzipped TFRecords of `tf.Example`, in TFX's layout."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from stylo_tf.errors import InputError
from stylo_tf.serving.runtime import import_tensorflow

# A feature is written from a string, a list of strings or an array of integers, and read as one of the last two.
Row = dict[str, Any]


def shard_path(folder: Path, split: str, number: int, count: int) -> Path:
    return folder / f"Split-{split}" / f"data_tfrecord-{number:05}-of-{count:05}.gz"


def write_rows(path: Path, rows: Iterable[Row]) -> int:
    """The same rows give the same bytes. Returns their number."""
    tf, count = import_tensorflow(), 0
    path.parent.mkdir(exist_ok=True)
    # Beam may run one shard twice at once.
    draft = path.with_name(f".{os.urandom(4).hex()}.partial")
    try:
        with tf.io.TFRecordWriter(str(draft), "GZIP") as writer:
            for row in rows:
                example = tf.train.Example()
                for name, value in row.items():
                    feature = example.features.feature[name]
                    if isinstance(value, np.ndarray):
                        feature.int64_list.value.extend(value.tolist())
                    else:
                        strings = [value] if isinstance(value, str) else value
                        feature.bytes_list.value.extend(own.encode("utf-8", "backslashreplace") for own in strings)
                writer.write(example.SerializeToString(deterministic=True))
                count += 1
        draft.replace(path)
    except tf.errors.OpError as error:
        cause = f"cannot be written ({error.message.rpartition('; ')[2]})"
        raise InputError(path, cause, "Check the permissions and the free space") from error
    finally:
        draft.unlink(missing_ok=True)
    return count


def read_rows(*paths: Path) -> Iterator[Row]:
    tf = import_tensorflow()
    for path in paths:
        for record in tf.compat.v1.io.tf_record_iterator(str(path), "GZIP"):
            yield {
                name: np.array(feature.int64_list.value, np.int64)
                if feature.HasField("int64_list")
                else [own.decode() for own in feature.bytes_list.value]
                for name, feature in tf.train.Example.FromString(record).features.feature.items()
            }
