"""Negations, hedges and sources that one text has, and the matching statement of the other lacks."""

from collections.abc import Iterator, Sequence

from stylo_tf.anonymization.drafts.matching import ALIKE, Matching
from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.statements.markers import Marker, has_negating_prefix
from stylo_tf.anonymization.ru.statements.similarity import SAME_ROOT, are_opposites


def _clause(matching: Matching, marker: Marker) -> Sequence[Word]:
    return matching.account.clauses[matching.clause_of[marker.words[-1]]]


def _reach(matching: Matching, marker: Marker) -> set[int]:
    """The other text's clauses in which a marker's counterpart could stand."""
    if marker.kind in ("negation", "extent"):
        return matching.region(_clause(matching, marker))
    # A hedge or a source may stand anywhere in its sentence.
    other = matching.reversed
    reached = matching.region(matching.account.sentences[matching.sentence_of[marker.words[-1]]].words)
    sentences = {other.sentence_of[other.account.clauses[number][0]] for number in reached}
    return {number for number, clause in enumerate(other.account.clauses) if other.sentence_of[clause[0]] in sentences}


def _fit(matching: Matching, marker: Marker, other: Marker) -> float:
    """How surely two markers do the same work. Zero where they stand in different statements."""
    back = matching.reversed
    meets = back.clause_of[other.words[-1]] in _reach(matching, marker)
    if not (meets or matching.clause_of[marker.words[-1]] in _reach(back, other)):
        return 0.0
    targets = max((matching.between(mine, theirs) for mine in marker.targets for theirs in other.targets), default=0.0)
    return 1 + 2 * targets + (marker.key == other.key) + meets


def _is_new(matching: Matching, marker: Marker) -> bool:
    """A loose marker that both texts have in one place does its own work, and stands in for nothing."""
    twins = (other for other in matching.other.markers if (other.kind, other.key) == (marker.kind, marker.key))
    return not any(_fit(matching, marker, twin) for twin in twins)


def _is_said_otherwise(matching: Matching, marker: Marker) -> bool:
    others = [other for other in matching.other.markers if other.kind == marker.kind and not other.firm]
    if any(_fit(matching, marker, other) and _is_new(matching.reversed, other) for other in others):
        return True
    if marker.kind != "negation":
        return False
    reach = _reach(matching, marker)
    there = [word for word in matching.other.terms if matching.reversed.clause_of[word] in reach]
    there = [word for word in there if matching.reversed.likeness(word) < 1]
    return any(are_opposites(target, word) for target in marker.targets for word in there)


def _pair(matching: Matching) -> set[Marker]:
    """The firm markers of both texts that answer each other, one to one."""
    fits = [
        (_fit(matching, marker, other), marker, other)
        for marker in matching.account.markers
        for other in matching.other.markers
        if marker.firm and other.firm and marker.kind == other.kind
    ]
    paired: set[Marker] = set()
    for fit, marker, other in sorted(fits, key=lambda found: -found[0]):
        if fit and paired.isdisjoint((marker, other)):
            paired.update((marker, other))
    return paired


def _shares_a_counterpart(matching: Matching, marker: Marker) -> bool:
    """One «кажется» may do for two, and «не пил и не ел» may become «не притронулся»."""
    if marker.kind == "negation" and affirmed_twin(matching, marker, ALIKE):
        return False
    others = (other for other in matching.other.markers if other.kind == marker.kind and other.firm)
    return any(_fit(matching, marker, other) for other in others)


def affirmed_twin(matching: Matching, negation: Marker, least: float = SAME_ROOT) -> Word | None:
    """The word that a negation negates, where the other text has it with no negation near."""
    twin = matching.partner(negation.targets[-1], least) if negation.targets else None
    if not twin or has_negating_prefix(twin):
        return None
    negated = {word for marker in matching.other.markers if marker.kind == "negation" for word in marker.targets}
    return None if twin in negated else twin


def unanswered_markers(matching: Matching) -> Iterator[tuple[Matching, Marker]]:
    """Each with the matching that looks from its own text."""
    paired = _pair(matching)
    for side in (matching, matching.reversed):
        for marker in side.account.markers:
            is_answered = not marker.firm or marker in paired
            if not (is_answered or _is_said_otherwise(side, marker) or _shares_a_counterpart(side, marker)):
                yield side, marker
