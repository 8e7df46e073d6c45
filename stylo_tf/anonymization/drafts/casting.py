"""Participants whose roles differ between two matched statements."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from stylo_tf.anonymization.drafts.matching import ALIKE, RELATED, Matching
from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.statements.roles import ADDRESSEE, AGENT, PATIENT, Participant, is_converse, is_reflexive
from stylo_tf.anonymization.ru.statements.similarity import SAME_ROOT

_CORE = (AGENT, PATIENT, ADDRESSEE)


def _are_synonyms(matching: Matching, old: Word, new: Word) -> bool:
    return "VERB" not in (old.pos, new.pos) and new is matching.partner(old, ALIKE)


def _twin(matching: Matching, old: Participant) -> Participant | None:
    """The participant of the matching statement that is the same person or thing."""
    clause = matching.account.clause_of[old.seat]
    there = {word for other in matching.counterparts(clause) for word in other}
    twins = [
        new
        for new in matching.other.participants
        if new.seat in there and (new.identity == old.identity or _are_synonyms(matching, old.word, new.word))
    ]
    # A pronoun or a name may come twice. Where it keeps its role once, nothing has changed.
    return next((new for new in twins if new.role == old.role), next(iter(twins), None))


def _wants_the_same_roles(matching: Matching, first: Word | None, second: Word | None, least: float) -> bool:
    """«Дал» and «передал» do; «дал» and «получил» do not."""
    if not first or not second or is_reflexive(first) != is_reflexive(second):
        return False
    likeness = matching.between(first, second)
    return likeness >= SAME_ROOT or (likeness >= least and not is_converse(first) and not is_converse(second))


def _have_swapped(matching: Matching, olds: Sequence[Participant], news: Sequence[Participant]) -> bool:
    (first, second), (new_first, new_second) = olds, news
    if first.role == second.role or new_first.role == new_second.role or "of" in (first.role, second.role):
        return False
    exactly = (first.role, second.role) == (new_second.role, new_first.role)
    if AGENT not in (first.role, second.role):
        # «Из Твери в Москву».
        return exactly and all(matching.between(old.word, new.word) == 1 for old, new in zip(olds, news, strict=True))
    agent_moved = AGENT == first.role == new_second.role or AGENT == second.role == new_first.role
    both_core = all(participant.role in _CORE for participant in (*olds, *news))
    least = 0.0 if both_core else RELATED
    return agent_moved and _wants_the_same_roles(matching, first.predicate, new_first.predicate, least)


def _has_turned(matching: Matching, old: Participant, new: Participant) -> bool:
    """The one who did a thing has it done to them, or the other way round."""
    roles = {old.role, new.role}
    if not (roles == {AGENT, PATIENT} or (roles == {AGENT, ADDRESSEE} and old.is_person)):
        return False
    # «Мне нужно» and «я должен» differ only in grammar, so each side has to have a doer.
    other = new if old.role == AGENT else old
    participants = (matching.other if other is new else matching.account).participants
    has_doer = any(found.role == AGENT and found.predicate is other.predicate for found in participants)
    is_active = all(side.predicate and side.predicate.has("tran") for side in (old, new))
    return (
        is_active
        and ((old.sure and new.sure) or old.is_person)
        and (has_doer or PATIENT in roles)
        and _wants_the_same_roles(matching, old.predicate, new.predicate, RELATED)
    )


def recast_words(matching: Matching) -> Iterator[tuple[list[Word], list[Word]]]:
    """The words that show each change, in the original and in the draft."""
    twins = {old: new for old in matching.account.participants if (new := _twin(matching, old))}
    swapped: set[Participant] = set()
    for olds in combinations([old for old, new in twins.items() if old.role != new.role], 2):
        news = [twins[old] for old in olds]
        together = all(
            account.clause_of[first.seat] is account.clause_of[second.seat]
            for account, (first, second) in ((matching.account, olds), (matching.other, news))
        )
        if together and _have_swapped(matching, olds, news):
            swapped.update(olds)
            yield [old.word for old in olds], [new.word for new in news]
    for old, new in twins.items():
        if old not in swapped and old.predicate and new.predicate and _has_turned(matching, old, new):
            yield [old.word, old.predicate], [new.word, new.predicate]
