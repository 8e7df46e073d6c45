"""Compares a finished text with its original, knowing nothing of the edits, so that it serves for any rewrite."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from stylo_tf.anonymization.ru.inventory import Inventory, sounds_like_a_town
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.text.spans import Span
from stylo_tf.text.tokens import split_forms
from stylo_tf.text.typography import is_word

# A text that keeps fewer of its words was written anew. There, «не знал» may rightly become «был в неведении», and only
# the comparison of statements can judge negations.
_MERELY_EDITED = 0.8
_STEM = 3


@dataclass(frozen=True)
class Check:
    """How many things of one kind there are before and after, and those found on one side only."""

    name: str
    before: int
    after: int
    differences: tuple[str, ...] = ()


def _check(name: str, before: int, after: int, differences: Iterable[str]) -> Check:
    return Check(name, before, after, tuple(dict.fromkeys(differences)))


def _counted(name: str, before: Counter[str], after: Counter[str]) -> Check:
    return _check(name, before.total(), after.total(), (before - after) + (after - before))


def _names(old: Inventory, new: Inventory) -> Check:
    gone = [form for form in dict.fromkeys(old.forms) if form.isalpha() and not new.has_word(form)]
    lost = [name for name in old.names if not new.has_word(name)]
    invented = [name for name in new.capitalised_names if not old.has_word(name)]
    split = [
        name
        for name in sorted(old.dotted_names)
        if name.partition(".")[0] + ". " in new.shown and name not in new.shown
    ]
    return _check(
        "names", len(old.names), len(new.names), [*lost, *filter(sounds_like_a_town, gone), *split, *invented]
    )


def _changed_units(old: Inventory, new: Inventory) -> Iterator[str]:
    """A number that now counts something else. A shortened unit may be spelled out."""
    lemmas = old.parsed.lemmas
    now: dict[str, list[str]] = {}
    for number, word in new.counted():
        now.setdefault(number, []).append(word)
    for number, unit in old.counted(reach=1):
        words = now.get(number, ())
        if words and not any(word[:_STEM] == unit[:_STEM] or lemmas(word) & lemmas(unit) for word in words):
            yield f"{number} {unit}"


def _numbers(old: Inventory, new: Inventory, merely_edited: bool) -> Check:
    before, after = (side.numbers if merely_edited else Counter(set(side.numbers)) for side in (old, new))
    differences = [*(before - after), *(after - before), *_changed_units(old, new)]
    return _check("numbers", old.numbers.total(), new.numbers.total(), differences)


def _negations(old: Inventory, new: Inventory, merely_edited: bool) -> Check:
    """«Не смотря» may become «несмотря», and «незнаю» «не знаю»."""

    def as_spelled_in(side: Inventory, other: Inventory) -> Counter[str]:
        joined = (side.negated - other.negated) & (Counter(other.forms) - Counter(side.forms))
        particles = Counter(word[:2] for word in joined.elements())
        return side.negations - particles + Counter(word for word in joined.elements() if word in other.negations)

    before, after = as_spelled_in(old, new), as_spelled_in(new, old)
    differences = (before - after) + (after - before) if merely_edited else ()
    return _check("negations", old.negations.total(), new.negations.total(), differences)


def _markup(old: Inventory, new: Inventory) -> Check:
    marks = old.marks_after_shortenings, new.marks_after_shortenings
    stopped = {word for word, mark in marks[0] - marks[1] if mark == "."}
    unstopped = [f"{word}." for word, mark in marks[1] - marks[0] if word in stopped]
    check = _counted("markup", old.markup, new.markup)
    return _check("markup", check.before, check.after, [*check.differences, *unstopped])


def _quoted_words(parsed: ParsedText, spans: Sequence[Span]) -> Counter[str]:
    shown = (parsed.text[start:end] for start, end in spans if not parsed.verbatim[start - 1])
    return Counter(" ".join(filter(is_word, split_forms(quotation.lower()))) for quotation in shown)


def _quotations(original: ParsedText, rewritten: ParsedText) -> Check:
    """Dialogue in quotation marks may change, so the original alone says which quotations may not."""
    before = _quoted_words(original, original.protected_quotations)
    return _counted("quotations", before, before & _quoted_words(rewritten, rewritten.quotations))


def _kept_words(old: Inventory, new: Inventory, keep: Sequence[str]) -> Check:
    wanted = [form for phrase in keep for form in split_forms(phrase.lower()) if old.has_word(form)]
    lost = [form for form in wanted if not new.has_word(form)]
    return _check("kept_words", len(wanted), len(wanted) - len(lost), lost)


def check_soundness(old: Inventory, new: Inventory, keep: Sequence[str] = ()) -> list[Check]:
    merely_edited = share_of_words_kept(old, new) >= _MERELY_EDITED
    return [
        _names(old, new),
        _numbers(old, new, merely_edited),
        _negations(old, new, merely_edited),
        _markup(old, new),
        _check("lines", old.lines, new.lines, ["¶"] * (old.lines != new.lines)),
        *([_kept_words(old, new, keep)] if keep else []),
        _quotations(old.parsed, new.parsed),
    ]


def check_language(original: Inventory, rewritten: Inventory) -> list[Check]:
    """`differences` are the faults that the rewrite brought in. Meaning is beyond these checks."""
    before, after = original.faults(), rewritten.faults()
    return [_check(name, old.total(), after[name].total(), after[name] - old) for name, old in before.items()]


def share_of_words_kept(old: Inventory, new: Inventory) -> float:
    before, after = (
        Counter(side.parsed.readings(form)[0].lemma for form in side.forms if is_word(form)) for side in (old, new)
    )
    return (before & after).total() / max(before.total(), 1)
