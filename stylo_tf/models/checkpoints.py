"""Checkpoints of any model, and their keeping for the attribution networks, of which a model trains several."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from stylo_tf.atomic import atomic_file, require_local
from stylo_tf.errors import InputError
from stylo_tf.progress import notices
from stylo_tf.stored import explaining_damage, require_known_version

_VERSION = 1
_STEPS_PER_LOG = 20

# Takes the number of steps done, and the last one's loss.
Reporter = Callable[[int, float], None]


@dataclass
class _Keeping:
    folder: Path
    every: int
    networks: int = 0


_keeping: list[_Keeping] = []


@contextmanager
def keeping_checkpoints(folder: str | Path, every: int = 200) -> Iterator[None]:
    """Networks that train inside this block resume from `folder`, which must be this corpus's and these settings'."""
    require_local(folder)
    _keeping.append(_Keeping(Path(folder), every))
    try:
        yield
    finally:
        _keeping.pop()


@dataclass(frozen=True)
class Checkpoint:
    """The variables of a model and its optimizer in a file, with counters such as the number of steps done."""

    path: Path
    variables: Sequence[Any]

    def write(self, *counters: int) -> None:
        with atomic_file(self.path) as stream:
            np.savez(stream, *(variable.numpy() for variable in self.variables), progress=[_VERSION, *counters])

    def restore(self) -> list[int] | None:
        """Assigns the variables and returns the counters, if the file exists."""
        if not self.path.exists():
            return None
        cure = "Delete it to train anew"
        with explaining_damage(self.path, "checkpoint", cure), np.load(self.path, allow_pickle=False) as arrays:
            version, *counters = arrays["progress"].tolist()
            require_known_version(self.path, "checkpoint", version, _VERSION)
            # A rewriter's checkpoint may name its arrays by bare numbers.
            prefix = "" if "0" in arrays else "arr_"
            values = [arrays[f"{prefix}{number}"] for number in range(len(arrays) - 1)]
            if [value.shape for value in values] != [tuple(variable.shape) for variable in self.variables]:
                cure = "Repeat the earlier run's flags, or choose another folder"
                raise InputError(self.path, "this checkpoint has another size or precision", cure)
            for variable, value in zip(self.variables, values, strict=True):
                variable.assign(value)
            notices.info("Resuming %s after step %d", self.path.stem, counters[0])
        return counters


def open_log(folder: Path) -> Any:
    """A writer of TensorBoard's logs. The caller closes it."""
    from tensorboard.summary import Writer

    require_local(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(folder, f"cannot be written ({error.strerror})", "Choose another folder") from error
    return Writer(str(folder))


@contextmanager
def resumed(model: Any, steps: int) -> Iterator[tuple[int, Reporter]]:
    """Restores the compiled model. Yields how many steps it has taken, and what to call after each further one."""
    if not _keeping:
        yield 0, lambda done, loss: None
        return
    keeping = _keeping[-1]
    keeping.networks += 1
    name = f"network-{keeping.networks}"
    checkpoint = Checkpoint(keeping.folder / f"{name}.npz", [*model.variables, *model.optimizer.variables])

    def report(done: int, loss: float) -> None:
        if done % _STEPS_PER_LOG == 0 or done == steps:
            log.add_scalar("train/loss", loss, done)
        if done % keeping.every == 0 or done == steps:
            checkpoint.write(done)
            log.flush()

    with closing(open_log(keeping.folder / "tensorboard" / name)) as log:
        yield (checkpoint.restore() or [0])[0], report
