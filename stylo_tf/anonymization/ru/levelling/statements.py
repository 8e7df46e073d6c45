"""Where one sentence may end and the next begin, so that each writer's sentences are cut by one measure."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.levelling.fixes import Fix, can_open, fix, joint_fix, listed, opening_with
from stylo_tf.anonymization.ru.syntax.clauses import (
    SUBORDINATORS,
    has_own_subject,
    has_predicate,
    is_enclosed,
    word_count,
)
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.word_classes import word_class

_REACHING = word_class("hedges") | word_class("source_markers") | {"бы", "б"}
_LONGEST_JOINED, _SHORTEST_HALF = 16, 5


def _parts(words: Sequence[Word]) -> list[list[Word]]:
    parts: list[list[Word]] = [[]]
    for word in words:
        if word.form in (",", "—", ":", ";", "(", ")"):
            parts.append([])
        elif not word.is_mark:
            parts[-1].append(word)
    return [part for part in parts if part]


def _is_subordinate(part: Sequence[Word]) -> bool:
    openers = [word for word in part[:3] if word.form not in ("раз", "точно", "лишь", "хоть", "едва")]
    return any(word.form in SUBORDINATORS or word.lemma in SUBORDINATORS for word in openers) or any(
        word.lemma == "который" or word.form in ("если", "чтобы", "ли") for word in part
    )


def _asserts(part: Sequence[Word]) -> bool:
    return has_predicate(part) or (part[0].form == "это" and len(part) > 1)


def is_statement(words: Sequence[Word]) -> bool:
    """Whether the words have a main clause, and so could be a sentence."""
    return any(_asserts(part) and not _is_subordinate(part) for part in _parts(words))


def reaches_on(words: Sequence[Word]) -> bool:
    """Whether a hedge, a source, a condition or a report in these words may cover what follows them."""
    parts = _parts(words)
    if any(word.form in _REACHING or word.lemma in listed("reporting") or word.form in (":", "если") for word in words):
        return True
    return not parts or any(_is_subordinate(part) and part[0].lemma != "который" for part in parts)


def can_part(left: Sequence[Word], right: Sequence[Word]) -> bool:
    """Whether a full stop between two runs of words leaves two sentences that say the same."""
    if not (is_statement(left) and is_statement(right)) or reaches_on(left):
        return False
    opening = _parts(right)[0]
    complete = has_own_subject(opening) or any(word.pos == "PRED" or word.has("1per", "VERB") for word in opening)
    return (complete or opening[0].form == "это") and not _is_subordinate(opening) and opening[0].form != "то"


def _seam(comma: Word) -> Word | None:
    """The word that would open a second sentence."""
    word = comma.after
    left, right = list(comma.preceding())[::-1], list(word.following())
    if (
        word.form not in ("но", "а", "и", "поэтому", "зато")
        or is_enclosed(comma)
        or not right
        or not can_open(right[0])
    ):
        return None
    if min(word_count(left), word_count(right)) < _SHORTEST_HALF or not can_part(left, right):
        return None
    if any(other.form in listed("first_of_pair") for other in left) or _is_subordinate(_parts(left)[-1]):
        return None
    if word.form == "а":
        # «не он, а она», «а не наоборот», «а то»
        if any(other.form in ("не", "нет") for other in left) or right[0].form in listed("bound_to_conjunction"):
            return None
        return word
    if word.form == "и":
        return (
            right[0]
            if right[0].form not in listed("bound_to_conjunction") and has_own_subject(_parts(right)[0])
            else None
        )
    return word


def long_sentences(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    words = sentence.words
    if word_count(words) <= _LONGEST_JOINED or sentence.in_dialogue or words[-1].form != ".":
        return
    seams = [(comma, first) for comma in words if comma.form == "," and (first := _seam(comma))]
    if seams:
        middle = (words[0].index + words[-1].index) / 2
        comma, first = min(seams, key=lambda seam: abs(seam[0].index - middle))
        yield joint_fix("long_sentence", [opening_with(first, comma.start, ". ")])


def _may_take_more(sentence: Sentence) -> bool:
    words = sentence.words
    return words[-1].form == "." and not sentence.in_dialogue and not words[-1].frozen and is_statement(words)


def fragments(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    """Joins «Но…» or «Потому что…» to the sentence before it."""
    following = sentence.following
    if not following or following.opens_paragraph or following.words[-1].form != "." or not _may_take_more(sentence):
        return
    first, stop = following.words[0], sentence.words[-1]
    opener = " ".join(word.form for word in following.words[:2])
    depends = opener == "потому что" or (first.lemma == "который" and not is_statement(following.words))
    if (
        not (depends or first.form in ("но", "поэтому", "зато"))
        or first.after.is_mark
        or "\n" in parsed.text[stop.end : first.start]
    ):
        return
    short = word_count(sentence.words) + word_count(following.words) <= _LONGEST_JOINED + 6 * depends
    repeats = any(
        word.form in (first.form, "но", "поэтому", "а", "—") for word in (*sentence.words, *following.words[1:])
    )
    chained = following.following and following.following.words[0].form in ("но", "поэтому", "зато")
    if short and not repeats and not chained and not reaches_on(sentence.words):
        yield fix("fragment", stop.start, first.start + 1, f", {first.text[0].lower()}")


def clause_after(word: Word) -> list[Word]:
    return list(takewhile(lambda later: not later.is_mark, word.following()))
