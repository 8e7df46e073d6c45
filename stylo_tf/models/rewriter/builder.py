"""The rewriter as a Keras functional model, and its weights in and out."""

from collections.abc import Iterator
from typing import Any

import keras
import numpy as np
from keras import ops

from stylo_tf.layers.transformer import TiedEmbedding, UniversalTransformer
from stylo_tf.layers.transformer.universal_transformer import HALTING_KERNEL_SCALE
from stylo_tf.models.rewriter.architecture import ATTENTIONS, PROJECTIONS, Architecture
from stylo_tf.models.rewriter.store import StoredRewriter, Weights


def build_universal_transformer(
    architecture: Architecture, dropout: float = 0.0, dtype: str | None = None
) -> keras.Model:
    """Maps `{"inputs": ids, "targets": ids}`, padded with 0 on the right, to the logits of each target id.

    `dtype` is a Keras policy such as "mixed_bfloat16".
    """
    inputs = keras.Input((None,), dtype="int32", name="inputs")
    targets = keras.Input((None,), dtype="int32", name="targets")
    embedding = TiedEmbedding(
        architecture.vocabulary_size, architecture.hidden_size, mask_zero=False, dtype=dtype, name="embedding"
    )
    sizes = (architecture.filter_size, architecture.num_heads, architecture.act_max_steps)
    encoder = UniversalTransformer(*sizes, dropout=dropout, dtype=dtype, name="encoder")
    decoder = UniversalTransformer(*sizes, causal=True, dropout=dropout, dtype=dtype, name="decoder")

    present = ops.not_equal(inputs, 0)
    memory = encoder(embedding(inputs), padding_mask=present)
    previous = embedding(ops.pad(targets, [[0, 0], [1, 0]])[:, :-1])
    states = decoder(previous, memory, padding_mask=ops.not_equal(targets, 0), memory_padding_mask=present)
    logits = embedding(states, reverse=True)
    return keras.Model({"inputs": inputs, "targets": targets}, logits, name="universal_transformer")


def _stack_variables(stack: Any, attentions: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    block = stack.block
    yield from {"steps": stack.step_embedding, "halting/kernel": stack.halting_kernel}.items()
    yield "halting/bias", stack.halting_bias
    for name, dense in (("conv1", block.expand), ("conv2", block.contract)):
        yield from {f"ffn/{name}/kernel": dense.kernel, f"ffn/{name}/bias": dense.bias}.items()
    norms = {"output": stack.norm, "ffn": block.feed_forward_norm}
    for name, ours in zip(attentions, ("self_attention", "memory_attention"), strict=False):
        attention, norms[name] = getattr(block, ours), getattr(block, f"{ours}_norm")
        denses = (attention.query_dense, attention.key_dense, attention.value_dense, attention.output_dense)
        for part, dense in zip(PROJECTIONS, denses, strict=True):
            yield f"{name}/{part}", dense.kernel
    for name, norm in norms.items():
        yield from {f"{name}/scale": norm.gamma, f"{name}/bias": norm.beta}.items()


def _variables(model: keras.Model) -> Iterator[tuple[str, Any, float]]:
    """Each weight's short name, its variable, and what the variable is multiplied by to give the weight."""
    yield "embedding", model.get_layer("embedding").table, 1.0
    for stack, attentions in ATTENTIONS.items():
        for name, variable in _stack_variables(model.get_layer(stack), attentions):
            yield f"{stack}/{name}", variable, HALTING_KERNEL_SCALE if name == "halting/kernel" else 1.0


def keras_model(rewriter: StoredRewriter, dropout: float = 0.0, dtype: str | None = None) -> keras.Model:
    """Builds the model of a stored rewriter, with its weights."""
    model = build_universal_transformer(rewriter.architecture, dropout, dtype)
    for name, variable, scale in _variables(model):
        variable.assign(rewriter.weights[name].reshape(variable.shape) / scale)
    return model


def weights_of(model: keras.Model, architecture: Architecture) -> Weights:
    """The inverse of `keras_model`."""
    shapes = architecture.weight_shapes()
    return {
        name: np.asarray(variable.numpy(), np.float32).reshape(shapes[name]) * scale
        for name, variable, scale in _variables(model)
    }
