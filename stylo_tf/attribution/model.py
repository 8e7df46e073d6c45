"""A trained model: its members, and all that turns their scores into an honest answer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylo_tf.attribution.calibration import Calibration, ErrorRates
from stylo_tf.attribution.held_out import scores_by_pieces
from stylo_tf.attribution.members.base import Member, Scores
from stylo_tf.attribution.members.networks import Network
from stylo_tf.attribution.provenance import Provenance
from stylo_tf.corpus.audit import CorpusAudit, some_of
from stylo_tf.corpus.documents import Document, look_up
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.overlaps import FingerprintIndex
from stylo_tf.errors import InputError
from stylo_tf.text.language import LANGUAGE_NAMES

_WORDS_TO_JUDGE_BY = 80
_LEAST_FAMILIARITY = 0.25
_LEAST_SKILL = 0.3


def share_of_words(document: Document, words: Sequence[str]) -> float:
    return float((next(look_up([document], words, 0)) > 0).sum() / max(document.word_count, 1))


def chance_warnings(rates: Sequence[ErrorRates], author_count: int) -> list[str]:
    chance = 1 / author_count
    if rates and max(own.accuracy for own in rates) < chance + _LEAST_SKILL * (1 - chance):
        return ["In tests, the model did little better than chance. Do not rely on it: add more text."]
    return []


@dataclass(frozen=True, eq=False)
class Attributor:
    """Made by `train` or `load_model`.

    `network_calibration` is that of the network alone, if there is one, for using it apart from the other members.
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
    common_words: tuple[str, ...] = ()
    common_share: float = 0.0

    @property
    def network(self) -> Network | None:
        return next((member for member in self.members.values() if isinstance(member, Network)), None)

    @property
    def language_cure(self) -> str:
        return f"This model was trained on {LANGUAGE_NAMES[self.front_end.language]}: train one on the text's language"

    def scores(self, documents: Sequence[Document]) -> Scores:
        """`(documents, members, authors)`, for `calibration`."""
        words = self.calibration.piece_words
        return np.stack([scores_by_pieces(member, documents, words) for member in self.members.values()], axis=1)

    def probabilities(self, documents: Sequence[Document]) -> Scores:
        return self.calibration.probabilities(self.scores(documents), [document.word_count for document in documents])

    def require_familiar(self, document: Document, source: str) -> None:
        if not self.common_words or document.word_count < _WORDS_TO_JUDGE_BY:
            return
        if share_of_words(document, self.common_words) < _LEAST_FAMILIARITY * self.common_share:
            cause = f"the text is not in the model's language, whose commonest words are {some_of(self.common_words)}"
            raise InputError(source, cause, "Train a model on the text's language")

    def overlap_warning(self, document: Document) -> str | None:
        overlaps = self.fingerprints.overlaps_with(document)
        if not overlaps:
            return None
        works = some_of(self.provenance.sources[overlap.first].name for overlap in overlaps)
        words = min(sum(overlap.words for overlap in overlaps), document.word_count)
        return (
            f"About {words:,} words of it overlap the training texts ({works}), so the result is no independent test."
        )

    def cautions(self) -> tuple[str, ...]:
        """What every answer of this model should be read with."""
        cautions = []
        cure = "Add a second work by each author to cure that."
        if self.calibration.basis == "passages":
            cautions.append(
                "Most authors have one work, so the model is uncalibrated for other works and its confidence is "
                f"optimistic: it was tested only on passages of the works that it learned from. {cure}"
            )
        elif self.calibration.basis == "nothing":
            cautions.append(f"The corpus is too small to test on: the model is uncalibrated, and optimistic. {cure}")
        elif single := [share.author for share in self.audit.authors if share.works == 1]:
            cautions.append(
                f"The error rates leave out authors with one work, and may be optimistic: {some_of(single)}."
            )
        rates = self.calibration.rates
        cautions += chance_warnings(rates, len(self.authors))
        if len(self.authors) == 2:
            cautions.append(
                "With two candidates, a stranger's text will often get the nearer one's name. "
                "Add a third author, or check the answer with `stylo-tf verify`."
            )
        elif rates and (rates[-1].strangers_refused or 0) < 0.5:
            cautions.append(
                "In tests on this corpus, most strangers' texts got a candidate's name. "
                "If the writer may be somebody else, add more authors, or check the answer with `stylo-tf verify`."
            )
        return tuple(cautions)
