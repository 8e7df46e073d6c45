"""A component's contract with the runner."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, ClassVar

from stylo_tf.pipeline.artifacts import Artifact
from stylo_tf.pipeline.workers import Workers


@dataclass(frozen=True)
class Job:
    """One run of a component. `folder` becomes its artifact; `scratch` outlives a killed run, for checkpoints."""

    inputs: dict[str, Any]
    data: Any
    folder: Path
    scratch: Path
    root: Path
    workers: Workers


@dataclass(frozen=True, eq=False)
class Component:
    """The fields named in `consumes` hold the components that produce its inputs. The other fields are parameters."""

    consumes: ClassVar[dict[str, type[Artifact]]] = {}
    produces: ClassVar[type[Artifact]]

    def __post_init__(self) -> None:
        for name, wanted in self.consumes.items():
            given = getattr(self, name)
            if not isinstance(given, Component) or given.produces is not wanted:
                expected = f"{type(self).__name__}'s `{name}` must be a component that produces {wanted.__name__}"
                raise TypeError(f"{expected}. Received: {type(given).__name__}")

    def parameters(self) -> dict[str, Any]:
        """Those that decide the result."""
        return {field.name: getattr(self, field.name) for field in fields(self) if field.name not in self.consumes}

    def data(self, inputs: dict[str, Any], root: Path) -> Any:
        """Identifies, by content, whatever else the result depends on."""
        return None

    def run(self, job: Job) -> dict[str, Any]:
        """Fills `job.folder`, and returns the artifact's summary."""
        raise NotImplementedError

    def is_current(self, artifact: Artifact) -> bool:
        """Whether an intact earlier result may stand."""
        return True

    def finish(self, artifact: Any, inputs: dict[str, Any], root: Path) -> None:
        """Runs once the artifact is whole, cached or not."""
