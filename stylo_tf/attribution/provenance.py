"""What it takes to repeat a result: the files, the versions and the settings."""

import platform
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from importlib import metadata
from typing import Any

from stylo_tf import __version__
from stylo_tf.attribution.settings import Settings
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.loading import Source

_PACKAGES = {"numpy": "numpy", "scipy": "scipy", "sklearn": "scikit-learn", "keras": "keras"}


@dataclass(frozen=True)
class Provenance:
    settings: dict[str, Any]
    versions: dict[str, str]
    sources: tuple[Source, ...]


def versions() -> dict[str, str]:
    """Of what this process has loaded."""
    found = {"stylo-tf": __version__, "python": platform.python_version()}
    found |= {name: sys.modules[module].__version__ for module, name in _PACKAGES.items() if module in sys.modules}
    if "keras" in sys.modules:
        backend = sys.modules["keras"].backend.backend()
        found[backend] = sys.modules[backend].__version__
    return found | {name: metadata.version(name) for name in ("pymorphy3", "pymorphy2") if name in sys.modules}


def record(settings: Settings, front_end: FrontEnd, sources: Sequence[Source]) -> Provenance:
    used = replace(
        settings,
        language=front_end.language,
        analyser=front_end.analyser_name,
        topic_blind=front_end.masked,
        function_words=list(front_end.function_words) or None,
        excluded_words=list(settings.excluded_words),
        word_vectors=settings.word_vectors and str(settings.word_vectors),
    )
    return Provenance(asdict(used), versions(), tuple(sources))
