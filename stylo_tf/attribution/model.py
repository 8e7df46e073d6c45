"""A trained model: its members, and all that turns their scores into an honest answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from stylo_tf.attribution.calibration import Calibration
from stylo_tf.attribution.familiarity import Familiarity
from stylo_tf.attribution.measures import Measures, in_pieces, word_counts
from stylo_tf.attribution.members.base import Member, Scores
from stylo_tf.attribution.members.delta import Delta
from stylo_tf.attribution.members.networks import Network
from stylo_tf.attribution.provenance import Provenance
from stylo_tf.attribution.rates import ErrorRates
from stylo_tf.attribution.surroundings import Surroundings
from stylo_tf.corpus.audit import CorpusAudit, some_of
from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.overlaps import FingerprintIndex
from stylo_tf.notebook import Displayed
from stylo_tf.text.language import LANGUAGE_NAMES

_LEAST_SKILL = 0.3


def chance_warnings(rates: Sequence[ErrorRates], author_count: int) -> list[str]:
    chance = 1 / author_count
    if rates and max(own.accuracy for own in rates) < chance + _LEAST_SKILL * (1 - chance):
        return ["In tests, the model did little better than chance. Do not rely on it: add more text."]
    return []


def measure(
    members: Mapping[str, Member], surroundings: Surroundings | None, documents: Sequence[Document], piece_words: int
) -> Measures:
    pieces, counts = in_pieces(documents, piece_words)
    scores = np.stack([member.author_scores(pieces) for member in members.values()], axis=1)
    measures = Measures.unlocated(scores, word_counts(pieces))
    return (surroundings.locate(measures, pieces) if surroundings else measures).joined(counts)


@dataclass(frozen=True, eq=False, repr=False)
class Attributor(Displayed):
    """Made by `train` or `load_model`.

    `network_calibration` is that of the network alone, if there is one, for using it apart from the other members.
    A network alone has no `surroundings`, so that it needs nothing but tags.
    In a language with no tagger, `common_words` and their `common_share` of the corpus are how a text is known to be
    in it.
    """

    authors: tuple[str, ...]
    front_end: FrontEnd
    members: dict[str, Member]
    calibration: Calibration
    network_calibration: Calibration | None
    audit: CorpusAudit
    provenance: Provenance
    fingerprints: FingerprintIndex
    surroundings: Surroundings | None = None
    common_words: tuple[str, ...] = ()
    common_share: float = 0.0

    report = "stylo_tf.reports.attribution.training"

    def __repr__(self) -> str:
        return f"<Attributor of {some_of(self.authors)}, by {', '.join(self.members)}>"

    @property
    def network(self) -> Network | None:
        return next((member for member in self.members.values() if isinstance(member, Network)), None)

    @property
    def language_cure(self) -> str:
        return f"This model was trained on {LANGUAGE_NAMES[self.front_end.language]}: train one on the text's language"

    @property
    def lone_delta(self) -> Delta | None:
        first, *others = self.members.values()
        return first if isinstance(first, Delta) and not others else None

    def as_wholes(self, documents: Sequence[Document], by_pieces: Measures) -> Measures:
        """A lone Delta ranks a long text whole, as Burrows's does. The pieces give the scale that was calibrated."""
        if self.lone_delta is None:
            return by_pieces
        whole = self.lone_delta.author_scores(documents)[:, None]
        scale = by_pieces.scores.std(axis=2, keepdims=True) / np.maximum(whole.std(axis=2, keepdims=True), 1e-12)
        return replace(by_pieces, scores=whole * scale)

    def measure(self, documents: Sequence[Document]) -> Measures:
        """What `calibration` judges."""
        by_pieces = measure(self.members, self.surroundings, documents, self.calibration.piece_words)
        return self.as_wholes(documents, by_pieces)

    def probabilities(self, documents: Sequence[Document], closed_set: bool = False) -> Scores:
        return self.calibration.probabilities(self.measure(documents), closed_set)

    def require_familiar(self, document: Document, source: str) -> None:
        cure = "Train a model on the text's language"
        Familiarity(self.common_words, self.common_share).require(document, source, "the model's", cure)

    def overlap_warning(self, document: Document) -> str | None:
        overlaps = self.fingerprints.overlaps_with(document)
        if not overlaps:
            return None
        works = some_of(self.provenance.sources[overlap.first].name for overlap in overlaps)
        words = min(sum(overlap.words for overlap in overlaps), document.word_count)
        return (
            f"About {words:,} words of it overlap the training texts ({works}), so the result is no independent test."
        )

    def cautions(self, closed_set: bool = False) -> tuple[str, ...]:
        """What every answer of this model should be read with."""
        cautions = []
        cure = "Add a second work by each author, on another subject, to cure that."
        if self.calibration.basis == "passages":
            cautions.append(
                "Most authors have one work or one subject, so the model is uncalibrated for other works and its "
                "confidence is optimistic: it was tested only on passages of the works that it learned from. "
                f"{cure}"
            )
        elif self.calibration.basis == "nothing":
            cautions.append(f"The corpus is too small to test on: the model is uncalibrated, and optimistic. {cure}")
        elif single := [share.author for share in self.audit.authors if share.separate_works == 1]:
            cautions.append(
                "The error rates leave out authors with one work or one subject, and may be optimistic: "
                f"{some_of(single)}."
            )
        rates = self.calibration.rates
        cautions += chance_warnings(rates, len(self.authors))
        if closed_set:
            cautions.append(
                "The writer is taken to be a candidate: a stranger's text would get the nearest one's name."
            )
        elif not rates or rates[-1].strangers_refused is None:
            cautions.append(
                "With two candidates, or very little text, no stranger can be tried, and a stranger's text will often "
                "get the nearest one's name. "
                "Train with other people's texts as --reference, or check the answer with `stylo-tf verify`."
            )
        elif rates[-1].strangers_refused < 0.5:
            cautions.append(
                "In tests on this corpus, most strangers' texts got a candidate's name. "
                "If the writer may be somebody else, add more authors, or check the answer with `stylo-tf verify`."
            )
        return tuple(cautions)
