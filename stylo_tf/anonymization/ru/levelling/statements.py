"""Where one sentence may end and the next begin, so that each writer's sentences are cut by one measure."""

from collections.abc import Iterator, Sequence

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.levelling.fixes import Fix, can_open, fix, joint_fix, listed, opening_with
from stylo_tf.anonymization.ru.syntax.clauses import (
    SUBORDINATORS,
    has_own_subject,
    has_predicate,
    is_enclosed,
    parts_of,
    word_count,
)
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.word_classes import word_class

_REACHING = word_class("hedges") | word_class("source_markers") | {"бы", "б", "если", "когда", "пока", "раз", ":"}
_JOINING = ("но", "а", "поэтому", "зато")
_LONGEST_JOINED, _SHORTEST_HALF, _MOST_COMMAS = 18, 5, 20


def _parts(words: Sequence[Word]) -> list[list[Word]]:
    """Today's prose has signs such as «%» and «/» inside its clauses."""
    return parts_of(words, at=(",", "—", ":", ";", "(", ")"))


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
    if any(word.form in _REACHING or word.lemma in listed("reporting") for word in words):
        return True
    parts = _parts(words)
    return not parts or (_is_subordinate(parts[-1]) and parts[-1][0].lemma != "который")


def can_part(left: Sequence[Word], right: Sequence[Word]) -> bool:
    """Whether a full stop between two runs of words leaves two sentences that say the same."""
    if not (is_statement(left) and is_statement(right)) or reaches_on(left):
        return False
    opening = _parts(right)[0]
    impersonal = any(word.pos == "PRED" or word.has("1per", "VERB") or word.form == "есть" for word in opening)
    complete = has_own_subject(opening) or impersonal or opening[0].form == "это"
    return complete and not _is_subordinate(opening) and opening[0].form != "то"


def may_be_condition(words: Sequence[Word]) -> bool:
    """«Опоздаешь — уедем», «нужна помощь, звоните»."""
    first = words[1] if words[0].form in ("не", "и", "а", "но") and words[1:] else words[0]
    unreal = any(word.has("futr") or word.has("2per", "VERB") or word.has("impr") for word in words)
    return unreal or first.pos in ("INFN", "ADJS", "PRED") or (first.pos == "VERB" and not first.has("1per"))


def _runs_on(left: list[Word], right: list[Word]) -> bool:
    """Two sentences with only a comma between them."""
    opening, last = _parts(right)[0], _parts(left)[-1]
    starts_anew = opening[0].is_subject_pronoun or opening[0].form in ("это", "здесь", "там")
    has_main_clause = _asserts(last) and not _is_subordinate(last) and len(last) > 2
    # In «он пел, она играла, и все слушали» the clauses are a list.
    is_list = any(word.form == "," and word.after.form in ("и", "а") for word in right)
    denies = any(word.form in ("не", "нет", "так", "настолько") for word in last)
    is_list = is_list or any(word.form == opening[0].form and not word.is_subject_pronoun for word in left)
    return starts_anew and has_main_clause and not (is_list or denies or may_be_condition(left))


def _seam(comma: Word, is_long: bool) -> Word | None:
    """The word that would open a second sentence."""
    word = comma.after
    joined = is_long and word.form in ("но", "а", "и", "поэтому", "зато")
    if not (joined or word.pos in ("NPRO", "PRCL", "ADVB")) or is_enclosed(comma):
        return None
    left, right = list(comma.preceding())[::-1], list(word.following())
    if min(word_count(left), word_count(right) + 1) < _SHORTEST_HALF or not can_open(right[0]):
        return None
    if any(other.form in listed("first_of_pair") for other in left) or _is_subordinate(_parts(left)[-1]):
        return None
    if not joined:
        return word if can_part(left, [word, *right]) and _runs_on(left, [word, *right]) else None
    if not can_part(left, right):
        return None
    if right[0].form == "вдруг":
        return None
    if word.form in ("а", "и") and (right[0].form in listed("bound_to_conjunction") or may_be_condition(left)):
        return None
    if word.form == "а":
        # «не он, а она»
        return None if any(other.form in ("не", "нет") for other in left) else word
    if word.form == "и":
        paired = any(other.form == "и" for other in _parts(left)[-1])
        return right[0] if has_own_subject(_parts(right)[0]) and not paired else None
    return word


def long_sentences(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    words = sentence.words
    if sentence.in_dialogue or words[-1].form != "." or sum(word.form == "," for word in words) > _MOST_COMMAS:
        return
    is_long = word_count(words) > _LONGEST_JOINED
    if seams := [(comma, first) for comma in words if comma.form == "," and (first := _seam(comma, is_long))]:
        middle = (words[0].index + words[-1].index) / 2
        comma, first = min(seams, key=lambda seam: abs(seam[0].index - middle))
        yield joint_fix("long_sentence", [opening_with(first, comma.start, ". ")])


def _may_take_more(sentence: Sentence) -> bool:
    words = sentence.words
    ends_plainly = words[-1].form == "." and not sentence.in_dialogue and not words[-1].frozen
    return ends_plainly and is_statement(words) and not reaches_on(words) and words[0].form not in _JOINING


def fragments(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    """Joins «Но…» or «Потому что…» to the sentence before it."""
    following = sentence.following
    if not following or following.opens_paragraph or following.words[-1].form != ".":
        return
    first, stop = following.words[0], sentence.words[-1]
    depends = (first.form, first.after.form) == ("потому", "что") or first.lemma == "который"
    if not (depends or first.form in _JOINING) or first.after.is_mark or parsed.text[stop.end : first.start] != " ":
        return
    short = word_count(sentence.words) + word_count(following.words) <= _LONGEST_JOINED + _SHORTEST_HALF * depends
    repeats = any(word.form in (first.form, *_JOINING, "—") for word in (*sentence.words, *following.words[1:]))
    if short and not repeats and _may_take_more(sentence):
        yield fix("fragment", stop.start, first.start + 1, f", {first.text[0].lower()}")
