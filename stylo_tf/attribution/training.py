"""Trains a model: audits the corpus, tests the members on held-out works, then fits them on everything."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from stylo_tf.attribution.architectures import make_members, wants_tags
from stylo_tf.attribution.calibration import calibrate, shortfall
from stylo_tf.attribution.held_out import hold_out
from stylo_tf.attribution.members.delta import choose_words
from stylo_tf.attribution.members.networks import Network
from stylo_tf.attribution.model import Attributor, share_of_words
from stylo_tf.attribution.provenance import record
from stylo_tf.attribution.settings import Settings
from stylo_tf.corpus.audit import CorpusAudit, audit_corpus, families, find_overlaps
from stylo_tf.corpus.folds import Units, find_units
from stylo_tf.corpus.loading import Corpus, choose_front_end, corpus_works, load_corpus
from stylo_tf.corpus.overlaps import FingerprintIndex
from stylo_tf.errors import InputError
from stylo_tf.progress import notices

_FEWEST_WORDS_FOR_AN_AUTHOR = 20
_COMMON_WORDS = 20


@dataclass(frozen=True, eq=False)
class Survey:
    """What is known of a corpus before any model is fitted."""

    audit: CorpusAudit
    fingerprints: FingerprintIndex
    units: Units


def read_corpus(corpus: str | Path | Corpus, settings: Settings) -> Corpus:
    if isinstance(corpus, Corpus):
        return corpus
    works = corpus_works(corpus)
    front_end = choose_front_end(
        works,
        language=settings.language,
        analyser=settings.analyser,
        tagged=wants_tags(settings.architecture),
        masked=settings.topic_blind,
    )
    return load_corpus(corpus, works, front_end)


def require_labels(corpus: Corpus) -> None:
    if "" in corpus.authors:
        raise InputError(
            corpus.name, "its texts have no authors", "Prepare it from <author>/ folders, not --unlabelled"
        )


def survey(corpus: Corpus) -> Survey:
    """Logs the audit's warnings, and refuses a corpus that nothing can be learned from."""
    require_labels(corpus)
    if len(corpus.authors) < 2:
        cure = "Add another author's texts, or test this one with `stylo-tf verify`"
        raise InputError(corpus.name, f"it has only one author, {corpus.authors[0]}", cure)
    fingerprints = FingerprintIndex.of(corpus.documents)
    overlaps = find_overlaps(corpus, fingerprints)
    audit = audit_corpus(corpus, overlaps)
    for share in audit.authors:
        if share.words < _FEWEST_WORDS_FOR_AN_AUTHOR:
            cause = f"too little text by {share.author}: {share.words} words"
            raise InputError(corpus.name, cause, "Give a few pages by each author, or remove this one")
    for warning in audit.warnings:
        notices.warning("Warning: %s", warning)
    return Survey(audit, fingerprints, find_units(corpus.documents, corpus.labels, families(corpus, overlaps)))


def train(corpus: str | Path | Corpus, settings: Settings | None = None) -> Attributor:
    """Learns from a corpus of labelled works, or from a masked file. `save_model` stores the result."""
    settings = settings or Settings()
    corpus = read_corpus(corpus, settings)
    members = make_members(settings, corpus.front_end)
    found = survey(corpus)
    held_out, by_work, lacked = hold_out(members, found.units), found.units.by_work, shortfall(found.units)
    for name, member in members.items():
        notices.info("Training %s", name)
        member.fit(corpus.documents, corpus.labels)
    networks = [at for at, member in enumerate(members.values()) if isinstance(member, Network)]
    common = choose_words(corpus.documents, _COMMON_WORDS, 0, ()) if corpus.front_end.language == "other" else []
    return Attributor(
        authors=tuple(corpus.authors),
        front_end=corpus.front_end,
        members=members,
        calibration=calibrate(held_out, by_work, lacked),
        network_calibration=calibrate(held_out.members(networks), by_work, lacked) if networks else None,
        audit=found.audit,
        provenance=record(settings, corpus.front_end, corpus.sources),
        fingerprints=found.fingerprints,
        common_words=tuple(common),
        common_share=float(np.mean([share_of_words(own, common) for own in corpus.documents])) if common else 0.0,
    )
