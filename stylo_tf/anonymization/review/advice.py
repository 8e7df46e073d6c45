"""What the writer should still change by hand. Advice cites lines and common words only, so it is safe to print."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from stylo_tf.anonymization.engine.statistics.background import Background
from stylo_tf.anonymization.engine.statistics.features import FeatureSpace
from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.review.facts import Fact, line_numbers
from stylo_tf.anonymization.ru.syntax.neural import news_rate
from stylo_tf.anonymization.ru.syntax.parser import ParsedText

_STYLE_TAGS = {"CONJ", "PRCL", "ADVB", "PRED", "INTJ", "!", "…", ";", ":", "—"}
_NOT_TO_TOUCH = {"не", "ни", "нет"}
_MOST_OVERUSED, _MOST_LINES = 5, 8
_SHORT_SENTENCE, _LONG_SENTENCE = 6.5, 22
_AFTER_I = re.compile(r"(?<![\w-])[Яя](?P<next>(?: [а-яё]{1,30}\b){1,3})")
_PATTERNS = {
    "emoji": re.compile("[\u2600-\u27bf\U0001f300-\U0001faff]"),
    "capitals": re.compile(r"\b[А-ЯЁ]{6,}\b"),
    "lower_case": re.compile(r"\A[а-яё]|(?<=[а-яё]{4}[.!?] )[а-яё]"),
    "yo": re.compile("[ёЁ]"),
}


def _listed(lines: Iterable[int], say: Wording) -> str:
    distinct = sorted(set(lines))
    numbers = ", ".join(map(str, distinct[:_MOST_LINES])) + ("…" if len(distinct) > _MOST_LINES else "")
    return say("one_line" if len(distinct) == 1 else "several_lines", numbers=numbers)


def _overused(parsed: ParsedText, space: FeatureSpace, background: Background, say: Wording) -> Iterator[str]:
    counts = space.count_samples(parsed.tokens).toarray()[0]
    words, found = float(space.total(counts, "words")), []
    for form in space.names["forms"]:
        column = space.column("forms", form)
        if counts[column] >= 3 and space.describer.tag(form) in _STYLE_TAGS and form not in _NOT_TO_TOUCH:
            usual = words * max(float(background.totals[column]) / background.usage.words, news_rate(form) / 1e6)
            # The square root of a Poisson count has a standard deviation of one half.
            deviations = 2 * (counts[column] ** 0.5 - usual**0.5)
            if deviations > 2.3 and counts[column] >= 2 * usual:
                found.append((-deviations, form, int(counts[column]), round(usual)))
    for _, form, count, usual in sorted(found)[:_MOST_OVERUSED]:
        yield say("overused", what=f"«{form}»", count=count, usual=usual)


def _unknown_word_offsets(parsed: ParsedText) -> list[int]:
    def is_unknown(form: str) -> bool:
        return form.islower() and "-" not in form and not parsed.readings(form)[0].known and not news_rate(form)

    starts = parsed.tokens.starts[parsed.tokens.where(is_unknown)]
    return starts[~parsed.frozen[starts]].tolist()


def _gendered_offsets(parsed: ParsedText) -> Iterator[int]:
    """Where «я» has a predicate that shows its gender. Quoted words are somebody else's."""
    for match in _AFTER_I.finditer(parsed.text):
        readings = (parsed.readings(form)[0] for form in match["next"].lower().replace("ё", "е").split())
        gendered = any(one.pos in ("VERB", "ADJS", "PRTS") and one.grammemes & {"masc", "femn"} for one in readings)
        if gendered and not parsed.frozen[match.start()]:
            yield match.start()


def advise(
    parsed: ParsedText, facts: list[Fact], space: FeatureSpace, background: Background, say: Wording
) -> list[str]:
    kinds = dict.fromkeys(fact.kind for fact in facts)
    lines = {kind: _listed((fact.line for fact in facts if fact.kind == kind), say) for kind in kinds}
    advice = [say("facts", kind=say(kind), lines=listed) for kind, listed in lines.items()]
    advice += _overused(parsed, space, background, say)
    sentences = len(parsed.tokens.sentence_bounds) - 1
    mean = parsed.tokens.word_count() / max(sentences, 1)
    if sentences >= 4 and not _SHORT_SENTENCE <= mean <= _LONG_SENTENCE:
        advice.append(say("long_sentences" if mean > _LONG_SENTENCE else "short_sentences", mean=round(mean)))
    places = {key: [match.start() for match in pattern.finditer(parsed.text)] for key, pattern in _PATTERNS.items()}
    places = {"gender": list(_gendered_offsets(parsed)), "unknown_words": _unknown_word_offsets(parsed), **places}
    for key, offsets in places.items():
        if offsets := np.array(offsets, int)[~parsed.verbatim[offsets]].tolist():
            advice.append(say(key, lines=_listed(line_numbers(parsed.text, offsets), say)))
    return [*advice, say("reread")]
