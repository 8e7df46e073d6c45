"""Writes one version of a SavedModel, whole or not at all."""

import errno
import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import tensorflow as tf

from stylo_tf.errors import InputError
from stylo_tf.serving.client import Request
from stylo_tf.serving.layout import MANIFEST, WARM_UP, versions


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


def _publish(draft: Path, export_dir: Path) -> Path:
    """Takes the next number. A rename never replaces a version, so exports that race each get their own."""
    while True:
        folder = export_dir / str(max((int(earlier.name) for earlier in versions(export_dir)), default=0) + 1)
        try:
            return draft.rename(folder)
        except OSError as error:
            if error.errno not in (errno.EEXIST, errno.ENOTEMPTY):
                raise


def save_version(
    graph: Any,
    export_dir: Path,
    manifest: Mapping[str, Any],
    lists: Mapping[str, Sequence[str]],
    warm_up: Iterable[Request],
) -> Path:
    """`graph` is a `tf.Module` with `signatures()`. Each of `lists` becomes an asset with an item on each line."""
    scratch = None
    try:
        export_dir.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix=".", suffix=".partial", dir=export_dir))
        for name, items in lists.items():
            (scratch / name).write_bytes("".join(f"{item}\n" for item in items).encode())
        graph.assets = [tf.saved_model.Asset(str(scratch / name)) for name in lists]
        draft, signatures = scratch / "model", graph.signatures()
        root = tf.Module()
        root.graph = graph
        options = tf.saved_model.SaveOptions(experimental_custom_gradients=False)
        tf.saved_model.save(root, str(draft), signatures, options)
        (draft / MANIFEST).parent.mkdir()
        (draft / MANIFEST).write_bytes(json.dumps(manifest, ensure_ascii=False, indent=1).encode())
        with tf.io.TFRecordWriter(str(draft / WARM_UP)) as writer:
            for request in warm_up:
                writer.write(_prediction_log(request))
        return _publish(draft, export_dir)
    except (OSError, tf.errors.OpError) as error:
        cause = f"cannot be written ({getattr(error, 'strerror', None) or error})"
        raise InputError(export_dir, cause, "Check the path, its permissions and the free space") from error
    finally:
        if scratch:
            shutil.rmtree(scratch, ignore_errors=True)
