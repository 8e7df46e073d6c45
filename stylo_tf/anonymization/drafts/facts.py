"""The facts that a draft must neither lose nor invent: names, numbers, dates, links, quotations and the narrator."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Protocol

from stylo_tf.anonymization.drafts.faults import Fault, make_fault
from stylo_tf.anonymization.engine.sentence import Word
from stylo_tf.anonymization.ru.statements.account import Account
from stylo_tf.anonymization.ru.statements.literals import literal_key
from stylo_tf.anonymization.ru.statements.names import Vocabulary
from stylo_tf.anonymization.ru.statements.narrator import Narrator
from stylo_tf.anonymization.ru.statements.quantities import Quantity
from stylo_tf.text.spans import Span
from stylo_tf.text.typography import folded

_WORD = re.compile(r"[^\W_]+")
# Up to so many words in quotation marks may be a title that inflects, or irony.
_LONGEST_LABEL = 2


class Placed(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


def _spans(things: Sequence[Placed]) -> list[Span]:
    return [(thing.start, thing.end) for thing in things]


def _differences(
    kind: str, original: Account, draft: Account, lost: Sequence[Span], added: Sequence[Span], *, fatal: bool = True
) -> Iterator[Fault]:
    """What was lost is paired with what was added, in order."""
    befores = {original.text[start:end]: (start, end) for start, end in reversed(lost)}
    afters = dict.fromkeys(draft.text[start:end] for start, end in added)
    for before, after in zip_longest(sorted(befores, key=befores.__getitem__), afters, fillvalue=""):
        start, end = befores.get(before, (0, 0))
        yield make_fault(kind, fatal=fatal, before=before, after=after, start=start, end=end)


def link_faults(original: Account, draft: Account) -> Iterator[Fault]:
    def missing(first: Account, second: Account) -> list[Span]:
        keys = {literal_key(second.text[start:end]) for start, end in second.literals}
        return [(start, end) for start, end in first.literals if literal_key(first.text[start:end]) not in keys]

    return _differences("link", original, draft, missing(original, draft), missing(draft, original))


def _forms(text: str) -> list[str]:
    return _WORD.findall(folded(text))


def _has_in_any_form(account: Account, forms: Sequence[str]) -> bool:
    lemmas = account.parsed.lemmas
    wanted, present = list(map(lemmas, forms)), list(map(lemmas, _forms(account.text)))
    starts = range(len(present) - len(wanted) + 1)
    return any(all(map(set.intersection, wanted, present[start : start + len(wanted)])) for start in starts)


def quotation_faults(original: Account, draft: Account) -> Iterator[Fault]:
    def quoted(account: Account) -> dict[Span, list[str]]:
        return {span: _forms(account.text[slice(*span)]) for span in account.quotations}

    def is_in(forms: list[str], other: Account, as_quotation: bool) -> bool:
        if len(forms) <= _LONGEST_LABEL:
            return _has_in_any_form(other, forms)
        return forms in quoted(other).values() if as_quotation else _has_in_any_form(other, forms)

    lost = [span for span, forms in quoted(original).items() if not is_in(forms, draft, True)]
    added = [span for span, forms in quoted(draft).items() if not is_in(forms, original, False)]
    is_irony = all(original.text[slice(*span)].islower() and len(quoted(original)[span]) == 1 for span in lost)
    is_gloss = all(draft.text[slice(*span)].islower() and len(quoted(draft)[span]) == 1 for span in added)
    fatal = bool(lost and added) or not (is_irony and is_gloss)
    return _differences("quotation", original, draft, lost, added, fatal=fatal)


def kept_word_faults(original: Account, draft: Account, keep: Sequence[str]) -> Iterator[Fault]:
    for phrase in keep:
        if _has_in_any_form(original, _forms(phrase)) and not _has_in_any_form(draft, _forms(phrase)):
            yield make_fault("kept_word", fatal=True, before=phrase)


def name_faults(original: Account, draft: Account, whole: Vocabulary) -> Iterator[Fault]:
    """A name from elsewhere in the `whole` text may rightly stand for a pronoun, so it is only doubtful."""
    lost = [name for name in original.names if not draft.vocabulary.has(name)]
    added = [name for name in draft.names if not original.vocabulary.has(name)]
    firm = any(not name.loose for name in lost) or any(not name.loose and not whole.has(name) for name in added)
    return _differences("name", original, draft, _spans(lost), _spans(added), fatal=firm or bool(lost and added))


def date_faults(original: Account, draft: Account) -> Iterator[Fault]:
    lost, added = (
        [date for date in first.dates if date.name not in {other.name for other in second.dates}]
        for first, second in ((original, draft), (draft, original))
    )
    firm = any(not date.loose for date in (*lost, *added))
    if firm or (lost and added):
        yield from _differences("date", original, draft, _spans(lost), _spans(added), fatal=firm)


def _with_next_word(account: Account, quantity: Quantity) -> Span:
    following = re.compile(r"\s?[^\s.,;:!?]*").match(account.text, quantity.end)
    return quantity.start, following.end() if following else quantity.end


def _unit_faults(original: Account, draft: Account) -> Iterator[Fault]:
    for quantity in (quantity for quantity in original.quantities if not quantity.loose):
        twins = [other for other in draft.quantities if other.value == quantity.value]
        siblings = [other for other in original.quantities if other.value == quantity.value]
        new = [twin for twin in twins if twin.unit and twin.unit not in {sibling.unit for sibling in siblings}]
        if quantity.unit:
            is_kept = any(twin.unit == quantity.unit for twin in twins)
            is_gone = quantity.unit not in draft.units and not quantity.implies_unit
            differs, fatal = bool(twins) and not is_kept and bool(new or is_gone), True
        else:
            differs, fatal = any(twin.unit not in original.units and not twin.implies_unit for twin in new), False
        # «Три дома и пять машин» → «пять домов и три машины».
        recounted = [other for other in draft.quantities if other.counted and other.counted == quantity.counted]
        swapped = recounted and all(other.value != quantity.value and not other.loose for other in recounted)
        if differs or (swapped and any(twin.counted for twin in twins)):
            spans = [_with_next_word(original, quantity)], [_with_next_word(draft, (new or twins)[0])]
            yield from _differences(
                "unit" if differs else "number", original, draft, *spans, fatal=fatal or not differs
            )


def number_faults(original: Account, draft: Account) -> Iterator[Fault]:
    def missing(first: Account, second: Account) -> list[Quantity]:
        values = {other.value for other in second.quantities if not (other.loose and other.unit)}
        measures = {other.measure for other in second.quantities}
        return [
            quantity
            for quantity in first.quantities
            if quantity.measure not in measures
            and (
                quantity.unit not in second.units if quantity.loose and quantity.unit else quantity.value not in values
            )
        ]

    lost, added = missing(original, draft), missing(draft, original)
    if any(not quantity.loose for quantity in (*lost, *added)):
        firm = ([quantity for quantity in side if not quantity.loose] or side for side in (lost, added))
        yield from _differences("number", original, draft, *map(_spans, firm))
    else:
        # «Через час» → «через день», and «на первом этаже» → «на втором этаже».
        for before in lost:
            for after in added:
                if (before.unit and after.unit) or (before.counted and before.counted == after.counted):
                    yield from _differences("number", original, draft, _spans([before]), _spans([after]), fatal=False)
    yield from _unit_faults(original, draft)


def _word_fault(kind: str, before: Word | None, after: Word | None, fatal: bool) -> Fault:
    start, end = (before.start, before.end) if before else (0, 0)
    texts = {"before": before.text if before else "", "after": after.text if after else ""}
    return make_fault(kind, fatal=fatal, start=start, end=end, **texts)


def narrator_faults(original: Account, draft: Account, whole: Narrator) -> Iterator[Fault]:
    """What the `whole` text shows of the narrator, any paragraph of it may show."""
    before, after = original.narrator, draft.narrator
    shown = {*(whole.genders or whole.implied_genders), *before.implied_genders, *before.genders}
    forms = {word.form for word in original.words}
    for gender, word in (after.implied_genders | after.genders).items():
        is_narrators = gender in after.genders or "I" in before.persons or bool(before.implied_genders)
        if gender not in shown and word.form not in forms and is_narrators:
            yield _word_fault("gender", next(iter(before.genders.values()), None), word, gender in after.genders)
    told = {*whole.persons, *(["I"] if whole.implied_genders else [])}
    for person in after.persons.keys() - told - {"you"}:
        # «Добавили кэш» may well mean «мы добавили».
        is_implied = person == "we" and any(word.has("VERB", "plur", "past") for word in original.words)
        if person == "I" or person in after.subjects:
            yield _word_fault("person", None, after.persons[person], person in after.subjects and not is_implied)
    for person, word in before.subjects.items():
        if person not in after.persons and not (person == "I" and after.implied_genders):
            others = [found for name, found in after.subjects.items() if name not in before.persons]
            others += [found for name, found in after.third_persons.items() if name not in before.third_persons]
            yield _word_fault("person", word, next(iter(others), None), bool(others))
