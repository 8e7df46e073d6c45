"""The rewriter as the anonymizer uses it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from pathlib import Path

from stylo_tf.anonymization.engine.edits import Edit
from stylo_tf.anonymization.pricing.judging import rewording, unnatural
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.briefs.competence import warn_if_untrained
from stylo_tf.models.rewriter.inference import Network
from stylo_tf.models.rewriter.store import load_rewriter


@lru_cache(maxsize=1)
def _network(folder: Path | None, state: object) -> Network:
    network = Network(load_rewriter(folder))
    if folder is not None:
        warn_if_untrained(network, folder)
    return network


def _state(folder: Path) -> object:
    """Changes when training writes to the folder."""
    return frozenset((file.resolve(), file.stat().st_mtime_ns) for file in folder.glob("*") if file.is_file())


class Rewriter:
    """A judge of edits. It imports neither Keras nor TensorFlow.

    `folder` holds a trained rewriter; the default is the shipped one. The model last used stays loaded, so a new
    `Rewriter` for each text costs nothing.
    """

    def __init__(self, folder: str | Path | None = None) -> None:
        path = None if folder is None else Path(folder)
        self.network = _network(path, path and _state(path))

    def reprice(self, context: Context, edits: Sequence[Edit]) -> list[Edit]:
        """The edits, less those that read badly in their context."""
        judged = [edit for edit in edits if edit.family.judged]
        verdicts = unnatural(self.network, [rewording(context.passage, edit.patches) for edit in judged])
        dropped = set(compress(judged, verdicts))
        return [edit for edit in edits if edit not in dropped]
