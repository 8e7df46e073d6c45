"""Trains a model: audits the corpus, tests the members on held-out works, then fits them on everything."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from stylo_tf.attribution.architectures import excluded_words, make_members, wants_tags
from stylo_tf.attribution.calibrating import calibrate, shortfall
from stylo_tf.attribution.calibration import Calibration
from stylo_tf.attribution.familiarity import Familiarity, in_one_language
from stylo_tf.attribution.held_out import LENGTHS, HeldOut, Trials, draw_samples
from stylo_tf.attribution.members.base import Member
from stylo_tf.attribution.members.networks import Network
from stylo_tf.attribution.members.specs import MEMBERS
from stylo_tf.attribution.model import Attributor, measure
from stylo_tf.attribution.provenance import record
from stylo_tf.attribution.settings import Settings
from stylo_tf.attribution.surroundings import Surroundings
from stylo_tf.corpus.audit import CorpusAudit, audit_corpus, families, find_overlaps
from stylo_tf.corpus.folds import Units, find_units
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.in_memory import Given, given_name, labelled_works
from stylo_tf.corpus.loading import MIXED_CURE, Corpus, choose_front_end, load_corpus
from stylo_tf.corpus.overlaps import FingerprintIndex
from stylo_tf.corpus.pieces import find_pieces
from stylo_tf.errors import InputError
from stylo_tf.progress import notices

_FEWEST_WORDS_FOR_AN_AUTHOR = 20


@dataclass(frozen=True, eq=False)
class Survey:
    """What is known of a corpus before any model is fitted."""

    audit: CorpusAudit
    fingerprints: FingerprintIndex
    units: Units


def read_corpus(corpus: Given | Corpus, settings: Settings) -> Corpus:
    if isinstance(corpus, Corpus):
        return corpus
    works = labelled_works(corpus)
    front_end = choose_front_end(
        works,
        language=settings.language,
        analyser=settings.analyser,
        tagged=wants_tags(settings.architecture),
        masked=settings.topic_blind,
        function_words=settings.function_words,
    )
    loaded = load_corpus(given_name(corpus), works, front_end)
    return loaded if settings.language else in_one_language(loaded)


def read_for(corpus: Given | Corpus, front_end: FrontEnd, cure: str) -> Corpus:
    """A second corpus, read as the first was."""
    if not isinstance(corpus, Corpus):
        corpus = load_corpus(given_name(corpus), labelled_works(corpus), front_end, cure)
    require_labels(corpus)
    return corpus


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
    sharing = families(corpus, overlaps)
    pieces = find_pieces(corpus, sharing)
    audit = audit_corpus(corpus, overlaps, pieces)
    for share in audit.authors:
        if share.words < _FEWEST_WORDS_FOR_AN_AUTHOR:
            cause = f"too little text by {share.author}: {share.words} words"
            raise InputError(corpus.name, cause, "Give a few pages by each author, or remove this one")
    for warning in audit.warnings:
        notices.warning("Warning: %s", warning)
    return Survey(
        audit=audit, fingerprints=fingerprints, units=find_units(corpus.documents, corpus.labels, sharing, pieces)
    )


def surroundings_for(
    members: Mapping[str, Member], units: Units, settings: Settings, language: str
) -> Surroundings | None:
    if all(isinstance(member, Network) for member in members.values()):
        return None
    return Surroundings.of(units, excluded_words(settings, language))


def calibrate_members(
    held_out: HeldOut, names: Iterable[str], corpus: Corpus, units: Units, lacking: float = 0.0
) -> Calibration:
    specs = [MEMBERS[name] for name in names]
    blind = [spec.topic_blind or corpus.front_end.masked for spec in specs]
    priors = [spec.weight for spec in specs]
    return calibrate(held_out, by_work=units.by_work, priors=priors, topic_blind=blind, shortfall=lacking)


def _read_reference(reference: Given | Corpus, corpus: Corpus, found: Survey) -> Corpus:
    others = read_for(reference, corpus.front_end, MIXED_CURE)
    candidates = {author.casefold() for author in corpus.authors}
    for source, document in zip(others.sources, others.documents, strict=True):
        if source.author.casefold() in candidates or found.fingerprints.overlaps_with(document):
            cure = "Keep only other people's texts in the reference"
            raise InputError(source.name, "it is by a candidate, or shares text with a candidate's work", cure)
    return others


def train(
    corpus: Given | Corpus, settings: Settings | None = None, *, reference: Given | Corpus | None = None
) -> Attributor:
    """Learns from labelled works: a path, a masked file, a dict, a list or a data frame.

    `reference` is a corpus of comparable texts by other people. They are tried as strangers, beside the candidates.
    """
    settings = settings or Settings()
    corpus = read_corpus(corpus, settings)
    members = make_members(settings, corpus.front_end)
    found = survey(corpus)
    others = None if reference is None else _read_reference(reference, corpus, found)
    units, surroundings = found.units, surroundings_for(members, found.units, settings, corpus.front_end.language)
    held_out = Trials(units).run(members, surroundings.manner if surroundings else None, then_fit=True)
    if others:
        notices.info("Trying the reference authors as strangers")
        samples = draw_samples(others.documents, others.labels)
        if samples.documents:
            measures = measure(members, surroundings, samples.documents, LENGTHS[-1])
            held_out = held_out.with_strangers(others.labels[samples.sources], samples.lengths, measures)
    network_calibration = None
    for at, (name, member) in enumerate(members.items()):
        if isinstance(member, Network):
            network_calibration = calibrate_members(held_out.alone(at), [name], corpus, units, shortfall(units))
    familiarity = Familiarity.of(corpus)
    return Attributor(
        authors=tuple(corpus.authors),
        front_end=corpus.front_end,
        members=members,
        calibration=calibrate_members(held_out, members, corpus, units, shortfall(units)),
        network_calibration=network_calibration,
        audit=found.audit,
        provenance=record(settings, corpus.front_end, [*corpus.sources, *(others.sources if others else ())]),
        fingerprints=found.fingerprints,
        surroundings=surroundings,
        common_words=familiarity.words,
        common_share=familiarity.share,
    )
