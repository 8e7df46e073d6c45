"""Takes the last blessed model out of use."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from stylo_tf.errors import InputError
from stylo_tf.pipeline.artifacts import PushedModel
from stylo_tf.pipeline.history import FOR_SERVING, WITHDRAWN, Entry, add_to_history, model_of, still_blessed, withdrawn
from stylo_tf.pipeline.records import pushed_model, read_record
from stylo_tf.pipeline.runner import owning
from stylo_tf.serving.layout import new_version, versions


@dataclass(frozen=True)
class Rollback:
    """`withdrawn` and `restored` are models' folders. `served` are the versions that were added for servers to load."""

    withdrawn: Path
    restored: Path
    served: tuple[Path, ...]


def _histories(root: Path, kind: str | None) -> list[list[Entry]]:
    """Of one kind of model: that for bulk inference, then that for serving."""
    kinds = {path.stem.removeprefix("blessed-").removesuffix(FOR_SERVING) for path in root.glob("blessed-*.json")}
    if not kinds:
        raise InputError(root, "no model was blessed here", "Give the --root of a pipeline that has run")
    if kind not in kinds and (kind or len(kinds) > 1):
        raise InputError(root, f"its kinds of model are {', '.join(sorted(kinds))}", "Name one of them with --kind")
    kind = kind or kinds.pop()
    return [still_blessed(root / f"blessed-{kind}{use}.json") for use in ("", FOR_SERVING)]


def _versions_to_restore(root: Path, sha256: str) -> list[Path]:
    """For each folder that now serves this model, its newest version of a model that was not withdrawn."""
    pushes = (PushedModel(folder, "").summary for folder in root.glob("Pusher/[!.]*"))
    unwanted, restored = withdrawn(root) | {sha256}, []
    for serving_dir in sorted({Path(push["pushed"]).parent for push in pushes if push.get("model") == sha256}):
        newest_first = versions(serving_dir)[::-1]
        if newest_first and pushed_model(newest_first[0]) == sha256:
            earlier = next((folder for folder in newest_first if pushed_model(folder) not in unwanted), None)
            if earlier is None:
                raise InputError(serving_dir, "it has no earlier version to serve", "Export another model into it")
            restored.append(earlier)
    return restored


def _served_again(version: Path) -> Path:
    """A server loads the highest number, so the copy takes over without a gap."""
    return new_version(version.parent, lambda draft: shutil.copytree(version, draft))


def rollback(root: str | Path, kind: str | None = None) -> Rollback:
    """Withdraws the last blessed model: the one before it is the baseline again, and is served and applied.

    `kind`, such as "attributor-en", is needed where a root has several. Nothing is deleted.
    """
    root = Path(root).resolve()
    # Before the lock, which would make a root of a mistyped name.
    _histories(root, kind)
    with owning(root):
        histories = _histories(root, kind)

        def newest(other_than: Entry | None = None) -> Entry | None:
            rests = ([entry for entry in history if entry != other_than] for history in histories)
            lasts = [rest[-1] for rest in rests if rest]
            return max(lasts, key=lambda entry: read_record(root / entry["folder"]).made, default=None)

        last = newest()
        before = newest(other_than=last)
        if last is None or before is None:
            raise InputError(root, "there is no earlier blessed model to go back to", "Train and bless another")
        served = tuple(map(_served_again, _versions_to_restore(root, last["sha256"])))
        add_to_history(root / WITHDRAWN, last)
    return Rollback(withdrawn=model_of(root, last).stored, restored=model_of(root, before).stored, served=served)
