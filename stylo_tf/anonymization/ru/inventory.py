"""What a Russian text holds that no rewrite may lose.

It is read off the surface by signs of its own, and not by the guards' masks, so that it can see where they fail.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from stylo_tf.anonymization.ru.syntax.grammar import agree, case_of
from stylo_tf.anonymization.ru.syntax.names import POLITE_YOU
from stylo_tf.anonymization.ru.syntax.neural import word_vector
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.text.tokens import split_forms
from stylo_tf.text.typography import is_word

# Front matter, comments and meta tags are not shown to a reader, and levelling takes them out on purpose.
_UNSHOWN = re.compile(
    r"\A(---|\+\+\+)[ \t]*\r?\n(?=[\w-]+ *[:=])(?:.*\n){1,200}?\1|<!--[\s\S]{0,5000}?-->|<meta\s[^<>]{0,800}>"
    r"|^\[[^\[\]\n]{0,100}\]: *(?:#|<>).*",
    re.MULTILINE,
)
_MARKUP = re.compile(
    r"```[\s\S]*?(?:```|\Z)|`[^`\n]+`|\*\*|^#{1,6}(?= )|</?[a-zA-Z]+\b|[\w.+-]{1,64}@[\w.-]+\w"
    r"|(?:https?://|www\.)[\w./%~-]*[\w/]|(?<=\S )\d{1,3}(?:\.\d{1,3})*\)(?= [\w(])",
    re.MULTILINE,
)
_ADDRESS_TAIL = re.compile(r"(?:https?://|www\.|\]\()\S+")
_DOTTED_NAME = re.compile(r"(?<=[\w,] )[А-ЯЁA-Z][^\W\d_]{2,}\.[А-ЯЁ][а-яё]+")
_ARITHMETIC = re.compile(r"(?<=\d) ([−+×*÷=:]|[-–—](?=[ \d.,]{1,30}=)) (?=\d)")
_SHORTENED = re.compile(r"\b(?:[бвгджзклмнпрстфхцчшщ]{2,4}|(?<=\d )[а-я]{1,4})(?=([.,;!?]))")
_MIXED_SCRIPTS = re.compile(r"[а-я][^\W\dа-я_]|[^\W\dа-я_][а-я]")
_ONE_CASE_PREPOSITIONS = {
    **dict.fromkeys(("без", "для", "до", "из", "от", "у", "из-за", "кроме", "среди"), "gent"),
    **dict.fromkeys(("к", "согласно", "вопреки"), "datv"),
    **{"над": "ablt", "перед": "ablt", "при": "loct", "про": "accs", "через": "accs"},
}
_TOWNS = "саратов пенза ижевск тверь курске воронеже рязани тюмень уфа тагил"
_LIKE_A_TOWN = 0.36
_NAME_POS = ("NOUN", "ADJF", "ADJS", "UNKN")
_UNIT_REACH = 3


@cache
def _town() -> NDArray[np.float32]:
    middle = np.sum([vector for town in _TOWNS.split() if (vector := word_vector(town)) is not None], axis=0)
    return middle / np.linalg.norm(middle)


def sounds_like_a_town(form: str) -> bool:
    """Whether the news mostly use this word as they use a town's name, whatever else it means."""
    vector = word_vector(form)
    return vector is not None and bool(vector @ _town() > _LIKE_A_TOWN)


def _differ_in_script_only(first: str, second: str) -> bool:
    """Levelling replaces a letter that only looks like the right one."""
    pairs = zip(first, second, strict=False)
    return len(first) == len(second) and all(a == b or ("а" <= a <= "я") != ("а" <= b <= "я") for a, b in pairs)


@dataclass(frozen=True)
class Inventory:
    parsed: ParsedText

    @cached_property
    def shown(self) -> str:
        return _UNSHOWN.sub("", self.parsed.text)

    @cached_property
    def cased_forms(self) -> list[str]:
        """Of the prose: addresses are compared whole, as markup."""
        return split_forms(_ADDRESS_TAIL.sub(" ", self.shown))

    @cached_property
    def forms(self) -> list[str]:
        return [form.lower() for form in self.cased_forms]

    @cached_property
    def _every_lemma(self) -> set[str]:
        words = (part for form in set(self.forms) for part in {form, form.rstrip("."), *form.split("-")} if part)
        return {lemma for word in words for lemma in self.parsed.lemmas(word)}

    @cached_property
    def _mixed_forms(self) -> list[str]:
        return list(filter(_MIXED_SCRIPTS.search, self.forms))

    def has_word(self, form: str) -> bool:
        """In any letter case, and in any of its forms."""
        if not self._every_lemma.isdisjoint(self.parsed.lemmas(form)):
            return True
        twins = self.forms if _MIXED_SCRIPTS.search(form) else self._mixed_forms
        return any(_differ_in_script_only(form, twin) for twin in twins)

    def _may_name(self, form: str) -> bool:
        lower = form.lower()
        return form.istitle() and not POLITE_YOU.fullmatch(lower) and self.parsed.readings(lower)[0].pos in _NAME_POS

    @cached_property
    def capitalised_names(self) -> list[str]:
        """Words with a capital that their place does not explain, or that belong with the next such word."""
        padded = [".", *self.cased_forms, "."]
        tagged = {form for start, end, _ in self.parsed.entities for form in split_forms(self.parsed.text[start:end])}
        return [
            form.lower()
            for before, form, after in zip(padded, padded[1:], padded[2:], strict=False)
            if self._may_name(form)
            and (form in tagged or self._is_inside_line(before, form) or self._opens_name(form, after))
        ]

    def _is_inside_line(self, before: str, form: str) -> bool:
        runs_on = (before.isalpha() or before == ",") and f"{before} {form}" in self._pairs_in_line
        return runs_on and not before.isupper()

    @cached_property
    def _pairs_in_line(self) -> set[str]:
        spaced = self.shown.replace("ё", "е").replace("Ё", "Е")
        return {f"{left} {right}" for left, right in re.findall(r"(?=(\b\w+|,) (\w+))", spaced)}

    def _opens_name(self, form: str, after: str) -> bool:
        best = self.parsed.readings(form.lower())[0]
        return best.pos == "ADJF" and "Apro" not in best.grammemes and self._may_name(after)

    @cached_property
    def names(self) -> list[str]:
        """The words of all names, those without capitals too."""
        tagged = (split_forms(self.parsed.text[start:end]) for start, end, _ in self.parsed.entities)
        shown = set(self.cased_forms)
        caseless = [form.lower() for forms in tagged for form in forms if form in shown and not form.istitle()]
        return [*self.capitalised_names, *filter(str.isalpha, caseless)]

    @cached_property
    def dotted_names(self) -> set[str]:
        """Unless a word that can only open a sentence follows the stop."""
        found = _DOTTED_NAME.findall(self.shown)
        return {name for name in found if self.parsed.readings(name.partition(".")[2].lower())[0].pos == "NOUN"}

    def _numbers_in(self, form: str) -> Iterator[str]:
        if digits := re.findall(r"\d+", form):
            yield from digits
        elif self.parsed.guarded_kind(form) == "number" and not self.parsed.lemmas(form) & {"один", "первый", "оба"}:
            yield self.parsed.readings(form)[0].lemma

    @cached_property
    def numbers(self) -> Counter[str]:
        signs = (f"… {sign} …" for sign in _ARITHMETIC.findall(self.shown))
        return Counter([*(number for form in self.forms for number in self._numbers_in(form)), *signs])

    def counted(self, reach: int = _UNIT_REACH) -> Iterator[tuple[str, str]]:
        """Each number with each noun among the `reach` words after it."""
        for at, form in enumerate(self.forms):
            for number in list(self._numbers_in(form))[-1:]:
                for word in self.forms[at + 1 : at + 1 + reach]:
                    if len(word) > 2 and self.parsed.readings(word)[0].pos == "NOUN":
                        yield number, word.rstrip(".")

    @cached_property
    def marks_after_shortenings(self) -> Counter[tuple[str, str]]:
        return Counter((match[0], match[1]) for match in _SHORTENED.finditer(self.shown))

    @cached_property
    def negations(self) -> Counter[str]:
        """«Нету» and «безо» are the same negations as «нет» and «без»."""
        return Counter(
            form[:3] if form in ("нету", "безо") else form
            for form in self.forms
            if self.parsed.guarded_kind(form) == "negation"
        )

    @cached_property
    def negated(self) -> Counter[str]:
        """The words after «не» and «ни», joined to them."""
        return Counter(left + right for left, right in pairwise(self.forms) if left in ("не", "ни"))

    @cached_property
    def markup(self) -> Counter[str]:
        return Counter(" ".join(split_forms(piece)) if "`" in piece else piece for piece in _MARKUP.findall(self.shown))

    @cached_property
    def lines(self) -> int:
        return sum(bool(re.search(r"[^\W_]{2}", line)) for line in self.shown.splitlines())

    def faults(self) -> dict[str, Counter[str]]:
        """Faults of grammar that two neighbouring words show."""
        readings = self.parsed.readings
        faults: dict[str, Counter[str]] = {name: Counter() for name in ("disagreements", "wrong_cases", "doubled")}
        faults["unknown_forms"] = Counter(form for form in self.forms if not readings(form)[0].known)
        for (left, right), count in Counter(pairwise(self.forms)).items():
            firsts, seconds = readings(left), readings(right)
            pair, is_noun = f"{left} {right}", all(reading.pos == "NOUN" for reading in seconds)
            if left == right and (is_word(left) or left in ",;:"):
                faults["doubled"][pair] += count
            elif is_noun and all(first.pos == "ADJF" and not {"Subx", "Apro"} & first.grammemes for first in firsts):
                # After a numeral, a plural adjective stands with a genitive singular.
                if not any(agree(first, second) or case_of(second) == "gent" for first in firsts for second in seconds):
                    faults["disagreements"][pair] += count
            elif is_noun and (case := _ONE_CASE_PREPOSITIONS.get(left)) and case not in map(case_of, seconds):
                faults["wrong_cases"][pair] += count
        return faults
