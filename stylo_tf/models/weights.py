"""The attribution network's weights as named arrays, which is how they are stored."""

from typing import Any

import keras
import numpy as np
from numpy.typing import NDArray


def named_variables(model: keras.Model) -> dict[str, Any]:
    """By paths such as "sentence_encoder/forward/lstm_cell/kernel"."""
    return {
        variable.path[variable.path.index(f"{layer.name}/") :]: variable
        for layer in model.layers
        for variable in layer.weights
    }


def weights_of(model: keras.Model) -> dict[str, NDArray[np.float32]]:
    return {name: np.array(variable.numpy()) for name, variable in named_variables(model).items()}


def assign_weights(model: keras.Model, weights: dict[str, NDArray[np.float32]]) -> None:
    variables = named_variables(model)
    for name, values in weights.items():
        variables[name].assign(values)
