"""The rewriter as the anonymizer uses it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from pathlib import Path

from stylo_tf.anonymization.engine.edits import Edit
from stylo_tf.anonymization.pricing.candidates import propose_edits
from stylo_tf.anonymization.pricing.judging import Margins, margins, rewording, unnatural
from stylo_tf.anonymization.ru.context import Context
from stylo_tf.models.rewriter.inference import Network
from stylo_tf.models.rewriter.store import load_rewriter


@lru_cache(maxsize=1)
def _network(folder: Path | None, state: object) -> Network:
    return Network(load_rewriter(folder))


def _state(folder: Path) -> object:
    """Changes when training writes to the folder."""
    return frozenset((file.resolve(), file.stat().st_mtime_ns) for file in folder.glob("*") if file.is_file())


class Rewriter:
    """A source of edits, and a judge of other sources' edits. It imports neither Keras nor TensorFlow.

    `folder` holds a trained rewriter; the default is the shipped one. Dearer edits than `highest_cost` are not sought.
    The model last used stays loaded, so a new `Rewriter` for each text costs nothing.
    """

    def __init__(self, folder: str | Path | None = None, highest_cost: float = 4.0) -> None:
        path = None if folder is None else Path(folder)
        self._network = _network(path, path and _state(path))
        self._highest_cost = highest_cost

    def propose(self, context: Context) -> list[Edit]:
        """Other orders and words for each sentence, cut down to what changes. The less natural, the dearer."""
        return propose_edits(self._network, context, self._highest_cost)

    def margins(self, context: Context, edits: Sequence[Edit]) -> Margins:
        """For each edit alone, by how many nats its sentence is likelier with it than without."""
        return margins(self._network, [rewording(context.passage, edit.patches) for edit in edits])

    def reprice(self, context: Context, edits: Sequence[Edit]) -> list[Edit]:
        """The edits, less those that read badly in their context."""
        judged = [edit for edit in edits if edit.family.judged]
        verdicts = unnatural(self._network, [rewording(context.passage, edit.patches) for edit in judged])
        dropped = set(compress(judged, verdicts))
        return [edit for edit in edits if edit not in dropped]
