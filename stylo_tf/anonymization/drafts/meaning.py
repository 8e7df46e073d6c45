"""Compares matched statements: whether each is there, and how it is negated, hedged, sourced and cast."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from stylo_tf.anonymization.drafts.coverage import missing_statements
from stylo_tf.anonymization.drafts.faults import Fault, make_fault
from stylo_tf.anonymization.drafts.matching import ALIKE, RELATED, Matching
from stylo_tf.anonymization.drafts.turns import affirmed_twin, unanswered_markers
from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.statements.roles import AGENT, Participant, is_converse, same_voice
from stylo_tf.anonymization.ru.statements.similarity import SAME_ROOT, are_opposites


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
    for words, plainly in missing_statements(matching):
        yield _fault(matching, "statement", words, (), plainly)
    for words, plainly in missing_statements(matching.reversed):
        yield _fault(matching, "statement", (), words, plainly)


def _marker_faults(matching: Matching) -> Iterator[Fault]:
    for side, marker in unanswered_markers(matching):
        twin = affirmed_twin(side, marker) if marker.kind == "negation" else None
        words = [word for word in (*marker.words, *marker.targets) if not word.is_mark]
        sides = (words, [twin] if twin else [])
        kind = "hedge" if marker.kind == "extent" else marker.kind
        yield _fault(matching, kind, *(sides if side is matching else sides[::-1]))


def _antonym_faults(matching: Matching) -> Iterator[Fault]:
    def changed(side: Matching) -> list[Word]:
        """Words that the matching statement of the other text does not have."""
        clauses, found = side.account.clauses, []
        for clause in clauses:
            there = {word.lemma for number in side.region(clause) for word in side.other.clauses[number]}
            found += [word for word in clause if word.lemma not in there and side.likeness(word) < 1]
        return found

    def is_negated(side: Matching, word: Word) -> bool:
        negations = (marker for marker in side.account.markers if marker.kind == "negation" and marker.targets)
        return any(side.clause_of[marker.words[0]] == side.clause_of[word] for marker in negations)

    back, news = matching.reversed, changed(matching.reversed)
    for old in changed(matching):
        for new in (new for new in news if are_opposites(old, new)):
            region = matching.region(matching.account.clauses[matching.clause_of[old]])
            if back.clause_of[new] in region and is_negated(matching, old) == is_negated(back, new):
                yield _fault(matching, "antonym", [old], [new])


def _is_same(matching: Matching, first: Participant, second: Participant) -> bool:
    if first.word.pos == "NPRO" or second.word.pos == "NPRO":
        return first.word.lemma == second.word.lemma
    return first.word.lemma == second.word.lemma or matching.partner(first.word, ALIKE) is second.word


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


def _role_faults(matching: Matching) -> Iterator[Fault]:
    for clause, participants in zip(matching.account.clauses, matching.account.participants, strict=True):
        for number in matching.region(clause) if participants[1:] else ():
            others = matching.other.participants[number]
            twins = {old: [new for new in others if _is_same(matching, old, new)] for old in participants}
            for olds in combinations([old for old in participants if len(twins[old]) == 1], 2):
                news = [twins[old][0] for old in olds]
                if _have_swapped(matching, olds, news):
                    yield _fault(matching, "roles", [old.word for old in olds], [new.word for new in news])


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
