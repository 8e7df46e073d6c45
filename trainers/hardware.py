"""The flags that choose the hardware, which both trainers take."""

from absl import flags

from stylo_tf.models.distribution import DEVICES, Hardware

_DEVICE = flags.DEFINE_enum("device", "auto", DEVICES, "`auto` is one GPU if there is one; `gpus` is all of them.")
_CPU_DEVICES = flags.DEFINE_integer("cpu_devices", 1, "With --device=cpu: split it into so many.", lower_bound=1)
_TPU = flags.DEFINE_string("tpu", None, "With --device=tpu on TensorFlow: its name, or `local` on a TPU VM.")


def chosen_hardware(precision: str = "float32") -> Hardware:
    return Hardware(_DEVICE.value, _CPU_DEVICES.value, _TPU.value, precision)
