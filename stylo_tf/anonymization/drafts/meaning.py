"""Compares matched statements: whether each is there, and how it is negated, hedged, sourced and cast."""

from collections.abc import Iterator, Sequence

from stylo_tf.anonymization.drafts.casting import recast_words
from stylo_tf.anonymization.drafts.coverage import are_unrelated, missing_statements
from stylo_tf.anonymization.drafts.faults import Fault, make_fault
from stylo_tf.anonymization.drafts.matching import ALIKE, Matching
from stylo_tf.anonymization.drafts.turns import affirmed_twin, unanswered_markers
from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.statements.markers import NEGATION, is_negated
from stylo_tf.anonymization.ru.statements.similarity import (
    are_far_on_a_scale,
    are_opposites,
    leans_to_opposite,
)

# The least chance that one word stands for another, to be compared with it alone.
_IN_ITS_PLACE = 0.15
_SYNONYM = 0.79
_LONGEST_TRADE = 8


def _fault(matching: Matching, kind: str, before: Sequence[Word], after: Sequence[Word], fatal: bool = False) -> Fault:
    return make_fault(
        kind,
        fatal=fatal,
        before=matching.account.quote(before) if before else "",
        after=matching.other.quote(after) if after else "",
        start=min((word.start for word in before), default=0),
        end=max((word.end for word in before), default=0),
    )


def _statement_faults(matching: Matching) -> Iterator[Fault]:
    dropped, invented = (
        missing_statements(matching, invented=False),
        missing_statements(matching.reversed, invented=True),
    )
    # One of each may be the same statement, moved and put in quite other words.
    is_trade = len(dropped) == len(invented) == 1 and len(dropped[0].words) <= _LONGEST_TRADE
    for words, plainly in dropped:
        yield _fault(matching, "statement", words, (), plainly and not is_trade)
    for words, plainly in invented:
        yield _fault(matching, "statement", (), words, plainly and not is_trade)


def _marker_faults(matching: Matching) -> Iterator[Fault]:
    for side, marker in unanswered_markers(matching):
        twin = affirmed_twin(side, marker) if marker.kind == NEGATION else None
        words = [word for word in (*marker.words, *marker.targets) if not word.is_mark]
        sides = (words, [twin] if twin else [])
        kind = marker.kind if marker.kind in (NEGATION, "source") else "hedge"
        yield _fault(matching, kind, *(sides if side is matching else sides[::-1]))


def _changed_words(matching: Matching) -> list[Word]:
    """Those that the matching statement of the other text has in no form."""
    changed = []
    for clause in matching.account.clauses:
        there = {word.lemma for other in matching.counterparts(clause) for word in other}
        changed += [word for word in clause if word.lemma not in there and matching.likeness(word) < 1]
    return changed


def _are_opposed(matching: Matching, old: Word, new: Word) -> bool:
    if (twin := matching.partner(old, _SYNONYM)) and not are_opposites(old, twin):
        return False
    if are_opposites(old, new):
        return True
    if matching.reversed.likeness(new) >= _SYNONYM or matching.overlap([old], [new]) < _IN_ITS_PLACE:
        return False
    leans = old.pos[:3] == new.pos[:3] and (leans_to_opposite(old, new) or leans_to_opposite(new, old))
    return leans or are_far_on_a_scale(old, new)


def _antonym_faults(matching: Matching) -> Iterator[Fault]:
    news = set(_changed_words(matching.reversed))
    for old in _changed_words(matching):
        there = [word for clause in matching.counterparts(matching.account.clause_of[old]) for word in clause]
        for new in (
            new for new in (*there, matching.partner(old)) if new and new in news and _are_opposed(matching, old, new)
        ):
            if is_negated(old, matching.account.markers) == is_negated(new, matching.other.markers):
                yield _fault(matching, "antonym", [old], [new])


def _role_faults(matching: Matching) -> Iterator[Fault]:
    return (_fault(matching, "roles", before, after) for before, after in recast_words(matching))


def _cause_faults(matching: Matching) -> Iterator[Fault]:
    def went_to(words: Sequence[Word], there: Sequence[Word]) -> int:
        return sum(matching.partner(word, ALIKE) in there for word in words)

    for old in matching.account.links:
        for new in matching.other.links:
            straight = went_to(old.cause, new.cause) + went_to(old.effect, new.effect)
            crossed = went_to(old.cause, new.effect), went_to(old.effect, new.cause)
            if min(crossed) and sum(crossed) > 2 * straight + 1:
                yield _fault(matching, "cause", old.words, new.words)


def meaning_faults(matching: Matching) -> Iterator[Fault]:
    if are_unrelated(matching):
        yield _fault(matching, "statement", matching.account.wording, matching.other.wording, fatal=True)
        return
    for find in (_statement_faults, _marker_faults, _antonym_faults, _role_faults, _cause_faults):
        yield from find(matching)
