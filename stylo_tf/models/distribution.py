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
_GPU_EXTRAS = {"tensorflow": "gpu", "jax": "jax-gpu"}
_TPU_ON_JAX = "run pip install '.[tpu]' and set KERAS_BACKEND=jax"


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
    kind: str = "CPU"

    @property
    def static_shapes(self) -> bool:
        """Whether every step goes through XLA."""
        return self.hardware.device == "tpu" or import_keras().backend.backend() == "jax"

    @property
    def jit_compile(self) -> bool | str:
        """For `compile`. Left to itself, Keras counts a GPU that was hidden, and puts the CPU through XLA."""
        if import_keras().backend.backend() != "tensorflow":
            return "auto"
        import tensorflow as tf

        return "auto" if tf.config.get_visible_devices("GPU") else False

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


def _missing(kind: str, extra: str) -> InputError:
    cure = f"On Linux, run pip install '.[{extra}]' and check the driver; or use --device=cpu"
    return InputError("device", f"no {kind} was found", cure)


def _tpu_strategy(name: str | None) -> Any:
    import tensorflow as tf

    # With no name, TensorFlow would ask a metadata server for one.
    if not name:
        raise InputError("tpu", "TensorFlow needs the TPU's name", f"Give --tpu=local, or {_TPU_ON_JAX}")
    try:
        return tf.distribute.TPUStrategy(tf.distribute.cluster_resolver.TPUClusterResolver.connect(name))
    except (ValueError, RuntimeError, ImportError, tf.errors.OpError) as error:
        cause = f"this TPU cannot be reached ({str(error).splitlines()[0]})"
        cure = f"Install tensorflow-tpu in place of tensorflow (and cloud-tpu-client, unless local), or {_TPU_ON_JAX}"
        raise InputError(name, cause, cure) from error


def _tensorflow_placement(hardware: Hardware, stack: ExitStack) -> Placement:
    import tensorflow as tf

    strategy = None
    if hardware.device.startswith("gpu") and not tf.config.list_physical_devices("GPU"):
        raise _missing("GPU", _GPU_EXTRAS["tensorflow"])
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
    kind = "TPU" if hardware.device == "tpu" else "GPU" if tf.config.get_visible_devices("GPU") else "CPU"
    if strategy is None:
        return Placement(hardware, kind=kind)
    stack.enter_context(strategy.scope())
    return Placement(hardware, strategy.num_replicas_in_sync, strategy, kind)


def _jax_placement(hardware: Hardware, stack: ExitStack) -> Placement:
    import jax
    from keras import distribution

    if hardware.device == "auto":
        return Placement(hardware, kind=jax.default_backend().upper())
    if hardware.cpu_devices > 1:
        jax.config.update("jax_num_cpu_devices", hardware.cpu_devices)
    kind = hardware.device.removesuffix("s")
    try:
        devices = jax.devices(kind)
    except RuntimeError as error:
        raise _missing(kind.upper(), "tpu" if kind == "tpu" else _GPU_EXTRAS["jax"]) from error
    devices = devices[: {"cpu": hardware.cpu_devices, "gpu": 1}.get(hardware.device)]
    stack.enter_context(jax.default_device(devices[0]))
    if len(devices) > 1:
        stack.enter_context(distribution.DataParallel(devices=devices).scope())
    return Placement(hardware, len(devices), kind=kind.upper())


def _announce(place: Placement, backend: str) -> None:
    devices = f"{place.replicas} devices ({place.kind})" if place.replicas > 1 else f"the {place.kind}"
    notices.info("Training on %s, with %s", devices, backend)
    if place.hardware.device == "auto" and place.kind == "CPU":
        notices.info("No GPU was found. To use one on Linux: pip install '.[%s]'", _GPU_EXTRAS[backend])


@contextmanager
def using(hardware: Hardware) -> Iterator[Placement]:
    """Our models train on `hardware` inside this block. Enter it before the process has run any other model."""
    keras = import_keras()
    if (backend := keras.backend.backend()) not in _GPU_EXTRAS:
        raise InputError("KERAS_BACKEND", f"the trainers do not run on {backend}", "Set it to tensorflow or jax")
    with ExitStack() as stack:
        place = _jax_placement if backend == "jax" else _tensorflow_placement
        _placements.append(place(hardware, stack))
        stack.callback(_placements.pop)
        stack.callback(keras.config.set_dtype_policy, keras.config.dtype_policy())
        keras.config.set_dtype_policy(hardware.precision)
        _announce(placement(), backend)
        yield placement()


def evenly_divisible(batch: dict[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """Adds rows of padding until each device can have as many."""
    return {name: np.pad(rows, [(0, -len(rows) % placement().replicas), (0, 0)]) for name, rows in batch.items()}


def _traced(step: Callable[..., Any], place: Placement) -> Any:
    """A relaxed trace has unknown sizes, which a TPU's compiler refuses. There, each shape gets its own program."""
    import tensorflow as tf

    return tf.function(step, autograph=False, reduce_retracing=not place.static_shapes)


def _shared(batch: Any, place: Placement) -> Any:
    """Each replica's rows of each array."""
    import tensorflow as tf

    def share(values: NDArray[Any]) -> Any:
        parts = np.split(values, place.replicas)
        return place.strategy.experimental_distribute_values_from_function(
            lambda context: tf.constant(parts[context.replica_id_in_sync_group])
        )

    return tf.nest.map_structure(share, batch)


@lru_cache(maxsize=1)
def _distributed_prediction(model: Any, place: Placement) -> Any:
    import tensorflow as tf

    on_replica = tf.autograph.experimental.do_not_convert(lambda inputs: model(inputs, training=False))
    return _traced(lambda inputs: place.strategy.run(on_replica, (inputs,)), place)


@lru_cache(maxsize=1)
def _distributed_step(model: Any, place: Placement) -> Any:
    import tensorflow as tf

    strategy = place.strategy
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

    return _traced(step, place)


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
    rows = len(targets) // place.replicas
    totals = np.ones(place.replicas) if sizes is None else sizes.reshape(place.replicas, rows).sum(axis=1)
    weights = np.repeat(totals / totals.mean(), rows).astype(np.float32)
    return float(_distributed_step(model, place)(*_shared((inputs, targets, weights), place)))


def predict_on_batch(model: Any, batch: dict[str, NDArray[Any]]) -> NDArray[Any]:
    """`model.predict_on_batch` with the rows shared among the devices."""
    place, count = placement(), len(next(iter(batch.values())))
    if place.strategy is None:
        return model.predict_on_batch(evenly_divisible(batch))[:count]
    parts = _distributed_prediction(model, place)(_shared(evenly_divisible(batch), place))
    return np.concatenate(place.strategy.experimental_local_results(parts))[:count]
