"""Compares matched statements: whether each is there, and how it is negated, hedged, sourced and cast."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from stylo_tf.anonymization.drafts.coverage import missing_statements
from stylo_tf.anonymization.drafts.faults import Fault, make_fault
from stylo_tf.anonymization.drafts.matching import ALIKE, CORRESPONDS, RELATED, Matching
from stylo_tf.anonymization.drafts.turns import affirmed_twin, unanswered_markers
from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.statements.markers import NEGATION, is_negated
from stylo_tf.anonymization.ru.statements.roles import AGENT, PATIENT, Participant, is_converse, same_voice, takes_an_object
from stylo_tf.anonymization.ru.statements.similarity import SAME_ROOT, are_opposites, leans_to_opposite

# The least chance that one word stands for another, to be compared with it alone.
_IN_ITS_PLACE = 0.15
_SYNONYM = 0.79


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
    for words, plainly in missing_statements(matching, invented=False):
        yield _fault(matching, "statement", words, (), plainly)
    for words, plainly in missing_statements(matching.reversed, invented=True):
        yield _fault(matching, "statement", (), words, plainly)


def _marker_faults(matching: Matching) -> Iterator[Fault]:
    for side, marker in unanswered_markers(matching):
        twin = affirmed_twin(side, marker) if marker.kind == NEGATION else None
        words = [word for word in (*marker.words, *marker.targets) if not word.is_mark]
        sides = (words, [twin] if twin else [])
        kind = "hedge" if marker.kind == "extent" else marker.kind
        yield _fault(matching, kind, *(sides if side is matching else sides[::-1]))


def _changed_words(matching: Matching) -> list[Word]:
    """Those that the matching statement of the other text has in no form."""
    changed = []
    for clause in matching.account.clauses:
        there = {word.lemma for other in matching.counterparts(clause) for word in other}
        changed += [word for word in clause if word.lemma not in there and matching.likeness(word) < 1]
    return changed


def _are_opposed(matching: Matching, old: Word, new: Word) -> bool:
    back = matching.reversed
    if are_opposites(old, new):
        # Unless each has a synonym there, and the two are no pair.
        has_synonym = any(
            (twin := side.partner(word, _SYNONYM)) and not are_opposites(word, twin)
            for side, word in ((matching, old), (back, new))
        )
        clauses = matching.account.clause_of[old], matching.other.clause_of[new]
        return not has_synonym and matching.overlap(*clauses) >= CORRESPONDS
    in_place = matching.partner(old) is new and matching.likeness(old) < _SYNONYM
    in_place = in_place and matching.overlap([old], [new]) >= _IN_ITS_PLACE
    return in_place and (leans_to_opposite(old, new) or leans_to_opposite(new, old))


def _antonym_faults(matching: Matching) -> Iterator[Fault]:
    news = _changed_words(matching.reversed)
    for old in _changed_words(matching):
        for new in (new for new in news if _are_opposed(matching, old, new)):
            if is_negated(old, matching.account.markers) == is_negated(new, matching.other.markers):
                yield _fault(matching, "antonym", [old], [new])


def _twin(matching: Matching, old: Participant) -> Participant | None:
    """The one participant of the matching statement that is the same person or thing."""
    there = {word for clause in matching.counterparts(matching.account.clause_of[old.word]) for word in clause}
    twins = [
        new
        for new in matching.other.participants
        if new.word in there and (new.word.lemma == old.word.lemma or new.word is matching.partner(old.word, ALIKE))
    ]
    return twins[0] if len(twins) == 1 else None


def _keeps_its_sense(matching: Matching, first: Word | None, second: Word | None) -> bool:
    """Whether two predicates want their participants in the same roles."""
    if not first or not second:
        return False
    likeness = matching.between(first, second)
    turned = likeness < SAME_ROOT and (is_converse(first) or is_converse(second))
    return likeness >= RELATED and not turned and (same_voice(first, second) or likeness < SAME_ROOT)


def _have_swapped(matching: Matching, olds: Sequence[Participant], news: Sequence[Participant]) -> bool:
    (first, second), (new_first, new_second) = olds, news
    if first.role == second.role or new_first.role == new_second.role:
        return False
    exactly = (first.role, second.role) == (new_second.role, new_first.role)
    if AGENT not in (first.role, second.role):
        return exactly
    agent_moved = AGENT == first.role == new_second.role or AGENT == second.role == new_first.role
    return agent_moved and _keeps_its_sense(matching, first.predicate, new_first.predicate)


def _has_turned(matching: Matching, old: Participant, new: Participant) -> bool:
    """The one who did a thing has it done to them, or the other way round."""
    if {old.role, new.role} != {AGENT, PATIENT} or not old.predicate or not new.predicate:
        return False
    both_transitive = takes_an_object(old.predicate) and takes_an_object(new.predicate)
    return both_transitive and _keeps_its_sense(matching, old.predicate, new.predicate)


def _role_faults(matching: Matching) -> Iterator[Fault]:
    account = matching.account
    twins = {old: new for old in account.participants if (new := _twin(matching, old))}
    swapped: set[Participant] = set()
    for olds in combinations(twins, 2):
        news = [twins[old] for old in olds]
        together = account.clause_of[olds[0].word] is account.clause_of[olds[1].word]
        together = together and matching.other.clause_of[news[0].word] is matching.other.clause_of[news[1].word]
        if together and _have_swapped(matching, olds, news):
            swapped.update(olds)
            yield _fault(matching, "roles", [old.word for old in olds], [new.word for new in news])
    for old, new in twins.items():
        if old not in swapped and old.predicate and new.predicate and _has_turned(matching, old, new):
            yield _fault(matching, "roles", [old.word, old.predicate], [new.word, new.predicate])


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
    for find in (_statement_faults, _marker_faults, _antonym_faults, _role_faults, _cause_faults):
        yield from find(matching)
