"""Trains on the hardware at hand: `tf.distribute` under TensorFlow, `keras.distribution` under JAX.

Devices share each batch, so their number changes the speed and not the result, but for dropout's draws.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylo_tf.errors import InputError
from stylo_tf.models.backend import import_keras
from stylo_tf.progress import notices

DEVICES = ("auto", "cpu", "gpu", "gpus", "tpu")


@dataclass(frozen=True)
class Hardware:
    """`device` is "auto" (one GPU if there is one), "cpu", "gpu", "gpus" (all of them) or "tpu".

    `cpu_devices` splits the CPU, to rehearse a run on several devices. `tpu` names the TPU for TensorFlow: "local" on
    a TPU VM. `precision` is the Keras policy of models that do not set their own.
    """

    device: str = "auto"
    cpu_devices: int = 1
    tpu: str | None = None
    precision: str = "float32"

    def __post_init__(self) -> None:
        if self.device not in DEVICES:
            raise InputError(self.device, "no such device", f"Choose one of: {', '.join(DEVICES)}")
        if self.cpu_devices < 1 or (self.cpu_devices > 1 and self.device != "cpu"):
            raise InputError("cpu_devices", f"{self.cpu_devices} cannot apply", "Give 1, or more with --device=cpu")
        if self.tpu and self.device != "tpu":
            raise InputError("tpu", f"the device is {self.device}", "Add --device=tpu")


@dataclass(frozen=True, eq=False)
class Placement:
    """Where models are being built. `strategy` is TensorFlow's, if the work is distributed under it."""

    hardware: Hardware = Hardware()
    replicas: int = 1
    strategy: Any = None

    @property
    def static_shapes(self) -> bool:
        """Whether every step goes through XLA."""
        return self.hardware.device == "tpu" or import_keras().backend.backend() == "jax"

    @property
    def calls_numpy(self) -> bool:
        """Whether a step can hand work to NumPy for free: under TensorFlow, on one CPU, in full precision."""
        if self.static_shapes or self.strategy is not None or self.hardware.precision != "float32":
            return False
        import tensorflow as tf

        return not tf.config.get_visible_devices("GPU")


_placements = [Placement()]


def placement() -> Placement:
    return _placements[-1]


def _missing(kind: str) -> InputError:
    return InputError(
        "device", f"no {kind} was found", "Check the drivers and the backend's build, or use --device=cpu"
    )


def _tpu_strategy(name: str | None) -> Any:
    import tensorflow as tf

    # With no name, TensorFlow would ask a metadata server for one.
    if not name:
        raise InputError("tpu", "TensorFlow needs the TPU's name", "Give --tpu=local on a TPU VM, or --tpu=NAME")
    try:
        return tf.distribute.TPUStrategy(tf.distribute.cluster_resolver.TPUClusterResolver.connect(name))
    except (ValueError, RuntimeError, ImportError, tf.errors.OpError) as error:
        cause = f"this TPU cannot be reached ({str(error).splitlines()[0]})"
        raise InputError(name, cause, "Check its name, and that TensorFlow's TPU build is installed") from error


def _tensorflow_placement(hardware: Hardware, stack: ExitStack) -> Placement:
    import tensorflow as tf

    strategy = None
    if hardware.device.startswith("gpu") and not tf.config.list_physical_devices("GPU"):
        raise _missing("GPU")
    if hardware.device == "cpu":
        tf.config.set_visible_devices([], "GPU")
    if hardware.cpu_devices > 1:
        parts = [tf.config.LogicalDeviceConfiguration()] * hardware.cpu_devices
        tf.config.set_logical_device_configuration(tf.config.list_physical_devices("CPU")[0], parts)
        strategy = tf.distribute.MirroredStrategy([f"CPU:{number}" for number in range(hardware.cpu_devices)])
    elif hardware.device == "gpus":
        strategy = tf.distribute.MirroredStrategy()
    elif hardware.device == "tpu":
        strategy = _tpu_strategy(hardware.tpu)
    if strategy is None:
        return Placement(hardware)
    stack.enter_context(strategy.scope())
    return Placement(hardware, strategy.num_replicas_in_sync, strategy)


def _jax_placement(hardware: Hardware, stack: ExitStack) -> Placement:
    import jax
    from keras import distribution

    if hardware.device == "auto":
        return Placement(hardware)
    if hardware.cpu_devices > 1:
        jax.config.update("jax_num_cpu_devices", hardware.cpu_devices)
    kind = hardware.device.removesuffix("s")
    try:
        devices = jax.devices(kind)
    except RuntimeError as error:
        raise _missing(kind.upper()) from error
    devices = devices[: {"cpu": hardware.cpu_devices, "gpu": 1}.get(hardware.device)]
    stack.enter_context(jax.default_device(devices[0]))
    if len(devices) > 1:
        stack.enter_context(distribution.DataParallel(devices=devices).scope())
    return Placement(hardware, len(devices))


@contextmanager
def using(hardware: Hardware) -> Iterator[Placement]:
    """Our models train on `hardware` inside this block. Enter it before the process has run any other model."""
    keras = import_keras()
    with ExitStack() as stack:
        place = _jax_placement if keras.backend.backend() == "jax" else _tensorflow_placement
        _placements.append(place(hardware, stack))
        stack.callback(_placements.pop)
        stack.callback(keras.config.set_dtype_policy, keras.config.dtype_policy())
        keras.config.set_dtype_policy(hardware.precision)
        if placement().replicas > 1:
            notices.info("Training on %d devices", placement().replicas)
        yield placement()


def evenly_divisible(batch: dict[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """Adds rows of padding until each device can have as many."""
    return {name: np.pad(rows, [(0, -len(rows) % placement().replicas), (0, 0)]) for name, rows in batch.items()}


@lru_cache(maxsize=1)
def _distributed_step(model: Any, strategy: Any) -> Callable[..., Any]:
    import tensorflow as tf

    optimizer, replicas = model.optimizer, strategy.num_replicas_in_sync
    clip = getattr(optimizer, "inner_optimizer", optimizer).global_clipnorm

    def on_replica(inputs: Any, targets: Any, weights: Any) -> Any:
        with tf.GradientTape() as tape:
            loss = model.compute_loss(inputs, targets, model(inputs, training=True), weights)
            scaled = optimizer.scale_loss(loss)
        gradients = tape.gradient(scaled, model.trainable_weights)
        if clip:
            # Keras would clip each replica's part on its own, and so train differently from one device.
            whole = tf.distribute.get_replica_context().all_reduce("sum", list(map(tf.convert_to_tensor, gradients)))
            clipped, _ = tf.clip_by_global_norm(whole, optimizer.scale_loss(tf.constant(clip)))
            gradients = [gradient / replicas for gradient in clipped]
        optimizer.apply(gradients, model.trainable_weights)
        return loss

    def step(*batch: Any) -> Any:
        return strategy.reduce("sum", strategy.run(tf.autograph.experimental.do_not_convert(on_replica), batch), None)

    return tf.function(step, autograph=False, reduce_retracing=True)


def train_on_batch(model: Any, inputs: Any, targets: NDArray[Any], sizes: NDArray[Any] | None = None) -> float:
    """`model.train_on_batch` with the rows shared among the devices. Returns the loss.

    Where the loss is a mean over something other than rows, `sizes` says how many of them each row has.
    """
    place = placement()
    if len(targets) % place.replicas:
        cause = f"{len(targets)} examples cannot be shared among {place.replicas} devices"
        raise InputError("batch_size", cause, f"Give a multiple of {place.replicas}")
    if place.strategy is None:
        return float(model.train_on_batch(inputs, targets))
    import tensorflow as tf

    rows = len(targets) // place.replicas
    totals = np.ones(place.replicas) if sizes is None else sizes.reshape(place.replicas, rows).sum(axis=1)
    weights = np.repeat(totals / totals.mean(), rows).astype(np.float32)

    def shared(values: NDArray[Any]) -> Any:
        return place.strategy.experimental_distribute_values_from_function(
            lambda context: tf.constant(values[context.replica_id_in_sync_group * rows :][:rows])
        )

    return float(_distributed_step(model, place.strategy)(*tf.nest.map_structure(shared, (inputs, targets, weights))))


def predict_on_batch(model: Any, batch: dict[str, NDArray[Any]]) -> NDArray[Any]:
    """A row for each of the batch's. TensorFlow's replicas each predict them all, and Keras joins the copies."""
    return model.predict_on_batch(evenly_divisible(batch))[: len(next(iter(batch.values())))]
