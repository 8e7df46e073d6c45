"""What a user can choose about a model. Light enough for `--help` to import."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path

from stylo_tf.attribution.members.specs import MEMBERS
from stylo_tf.errors import InputError
from stylo_tf.models.recipes import NetworkShape, Recipe
from stylo_tf.text.morphology import Morphology

ARCHITECTURES = ("ensemble", *MEMBERS)
_SHORTEST_SEGMENT = 20


def _members_taking(parameter: str) -> list[str]:
    return [name for name, spec in MEMBERS.items() if parameter in spec.member_class().get_params()]


@dataclass(frozen=True)
class Settings:
    """None leaves each member its own default, and has the language detected.

    Attributes:
        topic_blind: Mask every content word before any member sees the text.
        function_words: A file or a list of the words to keep, which implies `topic_blind`. Without it, English and
            Russian use their own lists, and other languages one that is derived from the corpus.
        frequent_words: How many words Delta, the SVMs on tokens and the lexical networks count.
        culling: Delta keeps only the words that this percentage of the works use.
        excluded_words: Words that no member reads, but for their tags.
        keep_pronouns: Tell English and Russian personal pronouns apart. By default they are excluded words.
        segment_words: The length of the segments that Delta and the SVMs learn from.
        language: "en", "ru", or "other", for which nothing is tagged.
        analyser: "aptagger" or "nltk" for English; "pymorphy3", "pymorphy2" or a `Morphology` for Russian.
        word_vectors: A GloVe-format file, for the lexical networks.
    """

    architecture: str = "ensemble"
    seed: int = 0
    _: KW_ONLY
    topic_blind: bool = False
    function_words: str | Path | Sequence[str] | None = None
    frequent_words: int | None = None
    culling: float = 0.0
    excluded_words: Sequence[str] = ()
    keep_pronouns: bool = False
    segment_words: int | None = None
    language: str | None = None
    analyser: str | Morphology | None = None
    word_vectors: str | Path | None = None
    shape: NetworkShape = field(default_factory=NetworkShape)
    recipe: Recipe = field(default_factory=Recipe)

    def __post_init__(self) -> None:
        if self.architecture not in ARCHITECTURES:
            raise InputError(self.architecture, "no such architecture", f"Choose one of: {', '.join(ARCHITECTURES)}")
        if not 0 <= self.seed < 2**32:
            raise InputError("seed", f"{self.seed} is out of range", f"Give a number from 0 to {2**32 - 1}")
        if self.frequent_words is not None and self.frequent_words < 1:
            raise InputError("frequent_words", f"{self.frequent_words} is too few", "Give 1 or more")
        if not 0 <= self.culling <= 100:
            raise InputError("culling", f"{self.culling} is not a percentage", "Give a number from 0 to 100")
        if self.segment_words is not None and self.segment_words < _SHORTEST_SEGMENT:
            raise InputError("segment_words", f"{self.segment_words} is too few", f"Give {_SHORTEST_SEGMENT} or more")
        if isinstance(self.excluded_words, str):
            raise InputError("excluded_words", "this is one string", "Give a list of words")
        if self.word_vectors is not None and self.architecture not in (lexical := _members_taking("word_vectors")):
            cure = f"Choose {' or '.join(lexical)}, or leave the vectors out"
            raise InputError(self.word_vectors, f"{self.architecture} uses no word vectors", cure)
