"""Checkpoints and TensorBoard logs for the attribution networks. A model trains one for each fold, and a last one."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from stylo_tf.atomic import atomic_file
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
    _keeping.append(_Keeping(Path(folder), every))
    try:
        yield
    finally:
        _keeping.pop()


def _restore(variables: list[Any], path: Path) -> int:
    cure = "Delete it to train this network anew"
    with explaining_damage(path, "checkpoint", cure), np.load(path, allow_pickle=False) as arrays:
        version, done = arrays["progress"].tolist()
        require_known_version(path, "checkpoint", version, _VERSION)
        for number, variable in enumerate(variables):
            variable.assign(arrays[f"arr_{number}"])
    notices.info("Resuming %s after step %d", path.stem, done)
    return done


@contextmanager
def resumed(model: Any, steps: int) -> Iterator[tuple[int, Reporter]]:
    """Restores the compiled model. Yields how many steps it has taken, and what to call after each further one."""
    if not _keeping:
        yield 0, lambda done, loss: None
        return
    from tensorboard.summary import Writer

    keeping = _keeping[-1]
    keeping.networks += 1
    path, variables = keeping.folder / f"network-{keeping.networks}.npz", [*model.variables, *model.optimizer.variables]
    logs = keeping.folder / "tensorboard" / path.stem
    try:
        logs.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(keeping.folder, f"cannot be written ({error.strerror})", "Choose another folder") from error

    def report(done: int, loss: float) -> None:
        if done % _STEPS_PER_LOG == 0 or done == steps:
            log.add_scalar("train/loss", loss, done)
        if done % keeping.every == 0 or done == steps:
            with atomic_file(path) as stream:
                np.savez(stream, *(variable.numpy() for variable in variables), progress=[_VERSION, done])
            log.flush()

    with closing(Writer(str(logs))) as log:
        yield _restore(variables, path) if path.exists() else 0, report
