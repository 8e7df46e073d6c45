"""Writes one version of a SavedModel, whole or not at all."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import tensorflow as tf

from stylo_tf.serving.client import Request
from stylo_tf.serving.layout import MANIFEST, WARM_UP, new_version


def _field(number: int, payload: bytes) -> bytes:
    """A length-delimited protobuf field. Four of these save a dependency on tensorflow-serving-api."""
    header, size = bytearray([number << 3 | 2]), len(payload)
    while size > 0x7F:
        header.append(size & 0x7F | 0x80)
        size >>= 7
    return bytes([*header, size]) + payload


def _prediction_log(request: Request) -> bytes:
    """`PredictionLog(predict_log=PredictLog(request=PredictRequest(model_spec, inputs)))`."""
    message = _field(1, _field(3, request["signature_name"].encode()))
    for name, values in request["inputs"].items():
        message += _field(2, _field(1, name.encode()) + _field(2, tf.make_tensor_proto(values).SerializeToString()))
    return _field(6, _field(1, message))


def save_version(
    graph: Any,
    export_dir: Path,
    manifest: Mapping[str, Any],
    lists: Mapping[str, Sequence[str]],
    warm_up: Iterable[Request],
) -> Path:
    """`graph` is a `tf.Module` with `signatures()`. Each of `lists` becomes an asset with an item on each line."""

    def write(draft: Path) -> None:
        for name, items in lists.items():
            draft.with_name(name).write_bytes("".join(f"{item}\n" for item in items).encode())
        graph.assets = [tf.saved_model.Asset(str(draft.with_name(name))) for name in lists]
        root = tf.Module()
        root.graph = graph
        options = tf.saved_model.SaveOptions(experimental_custom_gradients=False)
        try:
            tf.saved_model.save(root, str(draft), graph.signatures(), options)
            (draft / MANIFEST).parent.mkdir()
            (draft / MANIFEST).write_bytes(json.dumps(manifest, ensure_ascii=False, indent=1).encode())
            with tf.io.TFRecordWriter(str(draft / WARM_UP)) as writer:
                for request in warm_up:
                    writer.write(_prediction_log(request))
        except tf.errors.OpError as error:
            raise OSError(error.message) from error

    return new_version(export_dir, write)
