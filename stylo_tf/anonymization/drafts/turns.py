"""Negations, hedges and sources that one text has, and the matching statement of the other lacks."""

from collections.abc import Iterator, Sequence

from stylo_tf.anonymization.drafts.matching import ALIKE, CORRESPONDS, Matching
from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.statements.account import Account
from stylo_tf.anonymization.ru.statements.markers import NEGATION, Marker, has_negating_prefix
from stylo_tf.anonymization.ru.statements.similarity import SAME_ROOT, are_opposites

_SENTENCE_WIDE = ("hedge", "source")
# Two firm markers of a kind need to correspond less than a firm and a loose one.
_FIRM_CORRESPONDS = 0.1
# A loose marker negates a word only from this near.
_REACH = 3


def _scope(account: Account, marker: Marker) -> Sequence[Word]:
    word = next(word for word in marker.words if not word.is_mark)
    return account.sentence_of[word].words if marker.kind in _SENTENCE_WIDE else account.clause_of[word]


def _overlap(matching: Matching, marker: Marker, other: Marker) -> float:
    return matching.overlap(_scope(matching.account, marker), _scope(matching.other, other))


def _kinship(matching: Matching, words: Sequence[Word], others: Sequence[Word]) -> float:
    pairs = ((word, other) for word in words for other in others if not word.is_mark and not other.is_mark)
    return max((matching.between(*pair) for pair in pairs), default=0.0)


def affirmed_twin(matching: Matching, negation: Marker, least: float = SAME_ROOT) -> Word | None:
    """The word that a negation negates, where the other text has it with no «не»."""
    target = negation.targets[-1] if negation.targets else None
    twin = target and matching.partner(target, least)
    if (
        not target
        or not twin
        or has_negating_prefix(twin) != has_negating_prefix(target)
        or are_opposites(target, twin)
    ):
        return None
    negated = {word for marker in matching.other.markers if marker.kind == NEGATION for word in marker.targets}
    return None if twin in negated else twin


def _stands_in(matching: Matching, firm: Marker, loose: Marker) -> bool:
    twin = affirmed_twin(matching, firm, ALIKE) if firm.kind == NEGATION else None
    if twin and (twin in loose.words or abs(twin.index - loose.words[0].index) > _REACH) and not loose.is_question:
        return False
    return _overlap(matching, firm, loose) >= CORRESPONDS


def _fit(matching: Matching, marker: Marker, other: Marker) -> float:
    """How surely two markers do the same work, or zero. Like goes with like before a loose one may stand in."""
    overlap = _overlap(matching, marker, other)
    if overlap < _FIRM_CORRESPONDS and not (marker.firm and other.firm):
        return 0.0
    kinship = _kinship(matching, marker.words, other.words)
    if marker.firm and other.firm:
        targets = _kinship(matching, marker.targets, other.targets)
        sentences = matching.account.sentence_of[marker.words[-1]], matching.other.sentence_of[other.words[-1]]
        is_near = (
            targets >= ALIKE and matching.overlap(*(sentence.words for sentence in sentences)) >= _FIRM_CORRESPONDS
        )
        return 2 + overlap + targets + kinship / 2 if overlap >= _FIRM_CORRESPONDS or is_near else 0.0
    is_alike = (marker.is_question and other.is_question) or (
        kinship >= ALIKE and marker.is_question == other.is_question
    )
    if is_alike and (marker.firm == other.firm or kinship == 1):
        return 2 + overlap + kinship / 2
    if marker.firm == other.firm:
        return 0.0
    stands_in = _stands_in(matching, marker, other) if marker.firm else _stands_in(matching.reversed, other, marker)
    return overlap if stands_in else 0.0


def _pair(matching: Matching, markers: Sequence[Marker], others: Sequence[Marker]) -> set[Marker]:
    """The markers of both texts that answer each other, one to one."""
    fits = [
        (_fit(matching, marker, other), marker, other)
        for marker in markers
        for other in others
        if marker.kind == other.kind
    ]
    paired: set[Marker] = set()
    for fit, marker, other in sorted(fits, key=lambda found: -found[0]):
        if fit and paired.isdisjoint((marker, other)):
            paired.update((marker, other))
    return paired


def _has_its_opposite(matching: Matching, negation: Marker) -> bool:
    """«Не сложно» as «просто»."""
    if not negation.targets:
        return False
    there = (word for clause in matching.counterparts(_scope(matching.account, negation)) for word in clause)
    return any(are_opposites(target, word) for word in there for target in negation.targets)


def _in_force(matching: Matching) -> list[Marker]:
    """«Не против» and «не будет проблем» affirm, so they count only where the other text has their words."""
    markers = matching.account.markers
    negatives = {word: marker for marker in markers if marker.kind == NEGATION for word in marker.words}
    cancelled: set[Marker] = set()
    for marker in (marker for marker in markers if marker.kind == NEGATION and marker.firm):
        following = (word for word in (marker.words[0].after, *marker.targets) if word.index > marker.words[0].index)
        negated = [word for word in following if word in negatives]
        if negated and not any(matching.likeness(word) >= ALIKE or matching.has_anywhere(word) for word in negated):
            cancelled.update((marker, negatives[negated[0]]))
    return [marker for marker in markers if marker not in cancelled]


def _shares_a_counterpart(matching: Matching, marker: Marker, paired: set[Marker]) -> bool:
    """One «кажется» may do for two in a sentence, and one «примерно» for a list of prices."""
    if marker.kind == NEGATION:
        return False
    sentence = matching.account.sentence_of[marker.words[-1]]
    return any(
        other in paired and other.firm and other.kind == marker.kind and other.words[-1] in sentence.words
        for other in matching.account.markers
    )


def unanswered_markers(matching: Matching) -> Iterator[tuple[Matching, Marker]]:
    """Each with the matching that looks from its own text."""
    sides = {side: _in_force(side) for side in (matching, matching.reversed)}
    paired = _pair(matching, *sides.values())
    for side, markers in sides.items():
        for marker in (marker for marker in markers if marker.firm and marker not in paired):
            if not _has_its_opposite(side, marker) and not _shares_a_counterpart(side, marker, paired):
                yield side, marker
