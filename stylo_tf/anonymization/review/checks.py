"""Compares a finished text with its original, knowing nothing of the edits, so that it serves after edits by hand."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from stylo_tf.anonymization.ru.syntax.grammar import agree, case_of
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.protection import Span, verbatim_spans
from stylo_tf.text.tokens import split_forms
from stylo_tf.text.typography import is_word, normal_form

_ONE_CASE_PREPOSITIONS = {
    **dict.fromkeys(("без", "для", "до", "из", "от", "у", "из-за", "кроме", "среди"), "gent"),
    **{"к": "datv", "над": "ablt", "перед": "ablt", "при": "loct", "про": "accs", "через": "accs"},
}
_LIST_MARK = re.compile(r"\s*-\s*")


@dataclass(frozen=True)
class Check:
    """How many things of one kind there are before and after, and those found on one side only."""

    name: str
    before: int
    after: int
    differences: tuple[str, ...] = ()


def _forms(parsed: ParsedText) -> list[str]:
    return [form.lower() for form in parsed.tokens.forms()]


def _inventory(parsed: ParsedText, names: set[str], keep: Sequence[str]) -> dict[str, Counter[str]]:
    text, counts = parsed.text, Counter(_forms(parsed))
    kept = {
        reading.lemma for phrase in keep for form in split_forms(phrase.lower()) for reading in parsed.readings(form)
    }

    def having(test: Callable[[str], bool]) -> Counter[str]:
        return Counter({form: count for form, count in counts.items() if test(form)})

    markup = (text[start:end] for start, end in verbatim_spans(text))
    inventory = {
        "names": having(names.__contains__),
        "numbers": having(lambda form: parsed.guarded_kind(form) == "number"),
        "negations": having(lambda form: parsed.guarded_kind(form) == "negation"),
        "markup": Counter(piece.strip() for piece in markup if not _LIST_MARK.fullmatch(piece)),
        "lines": Counter("¶" if line.strip() else "" for line in text.strip().splitlines()),
    }
    return inventory | ({"kept_words": having(lambda form: parsed.readings(form)[0].lemma in kept)} if keep else {})


def _quoted_words(parsed: ParsedText, spans: Sequence[Span]) -> Counter[str]:
    return Counter(" ".join(filter(is_word, split_forms(parsed.text[start:end]))) for start, end in spans)


def check_soundness(original: ParsedText, rewritten: ParsedText, keep: Sequence[str] = ()) -> list[Check]:
    names = {normal_form(original.text[start:end]).lower() for start, end in original.name_spans()}
    # «Вера» is a name, but the word «вера» in the same text may be replaced.
    names -= {form for form in original.tokens.vocabulary + rewritten.tokens.vocabulary if form.islower()}
    before, after = (_inventory(parsed, names, keep) for parsed in (original, rewritten))
    # Dialogue in quotation marks may change, so the original alone says which quotations may not.
    before["quotations"] = _quoted_words(original, original.protected_quotations)
    after["quotations"] = before["quotations"] & _quoted_words(rewritten, rewritten.quotations)
    return [
        Check(name, old.total(), after[name].total(), tuple((old - after[name]) + (after[name] - old)))
        for name, old in before.items()
    ]


def _faults(parsed: ParsedText) -> dict[str, Counter[str]]:
    forms = _forms(parsed)
    faults: dict[str, Counter[str]] = {name: Counter() for name in ("disagreements", "wrong_cases", "doubled")}
    faults["unknown_forms"] = Counter(form for form in forms if not parsed.readings(form)[0].known)
    for (left, right), count in Counter(pairwise(forms)).items():
        firsts, seconds = parsed.readings(left), parsed.readings(right)
        pair, is_noun = f"{left} {right}", all(reading.pos == "NOUN" for reading in seconds)
        if left == right and (is_word(left) or left in ",;:"):
            faults["doubled"][pair] += count
        elif is_noun and all(reading.pos == "ADJF" and not {"Subx", "Apro"} & reading.grammemes for reading in firsts):
            # After a numeral, a plural adjective stands with a genitive singular.
            if not any(agree(first, second) or case_of(second) == "gent" for first in firsts for second in seconds):
                faults["disagreements"][pair] += count
        elif is_noun and left in _ONE_CASE_PREPOSITIONS and _ONE_CASE_PREPOSITIONS[left] not in map(case_of, seconds):
            faults["wrong_cases"][pair] += count
    return faults


def check_language(original: ParsedText, rewritten: ParsedText) -> list[Check]:
    """`differences` are the faults that the rewrite brought in. Meaning is beyond these checks."""
    before, after = _faults(original), _faults(rewritten)
    return [Check(name, old.total(), after[name].total(), tuple(after[name] - old)) for name, old in before.items()]


def share_of_words_kept(original: ParsedText, rewritten: ParsedText) -> float:
    before, after = (
        Counter(parsed.readings(form)[0].lemma for form in _forms(parsed) if is_word(form))
        for parsed in (original, rewritten)
    )
    return (before & after).total() / max(before.total(), 1)
