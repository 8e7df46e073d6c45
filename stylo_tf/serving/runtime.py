"""TensorFlow itself, which SavedModels and TFRecords need whatever Keras's backend is."""

import importlib.util
from types import ModuleType

from stylo_tf.errors import InputError
from stylo_tf.models.backend import import_keras


def import_tensorflow() -> ModuleType:
    """Returns `tensorflow`, without its start-up messages."""
    if importlib.util.find_spec("tensorflow") is None:
        raise InputError("tensorflow", "SavedModels and TFRecords need it", "Run: pip install tensorflow")
    import_keras()
    import tensorflow

    return tensorflow


def require_tensorflow_backend() -> None:
    import_tensorflow()
    if (backend := import_keras().backend.backend()) != "tensorflow":
        cause = f"Keras runs on {backend}, and a SavedModel is built on tensorflow"
        raise InputError("KERAS_BACKEND", cause, "Export with KERAS_BACKEND=tensorflow: any backend's model will do")
