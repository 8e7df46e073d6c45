"""An aside in brackets joins its sentence, or becomes one, where it then reads the same."""

from collections.abc import Sequence
from itertools import takewhile

from stylo_tf.anonymization.engine.edits import Replacement
from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.levelling.fixes import Fix, can_open, joint_fix, listed, opening_with
from stylo_tf.anonymization.ru.levelling.statements import is_statement
from stylo_tf.anonymization.ru.syntax.clauses import (
    has_own_subject,
    has_predicate,
    word_count,
)
from stylo_tf.anonymization.ru.syntax.word_classes import word_class
from stylo_tf.text.tokens import STOPS


def opens_like_clause(words: Sequence[Word]) -> bool:
    """Whether the words read the same after a comma."""
    forms = [word.form for word in words[:3]]
    relative = any(word.lemma == "который" for word in words[: 1 + (words[0].pos == "PREP")])
    return relative or any(" ".join(forms[:length]) in listed("comma_openers") for length in (1, 2, 3))


def _bracketed_sentence(opening: Word, inside: list[Word]) -> Fix | None:
    closing = inside[-1].after
    after, has_stop = closing.after, inside[-1].form in STOPS
    if (after and (after.form not in STOPS or after.after)) or not can_open(inside[0]) or word_count(inside) < 3:
        return None
    last = Replacement(closing.start, (after if after and has_stop else closing).end, "" if has_stop or after else ".")
    return joint_fix("brackets", [opening_with(inside[0], opening.start), last])


def _mark_for_brackets(opening: Word, inside: list[Word]) -> str | None:
    """What joins the words in brackets to the clause that they end."""
    if len(inside) < 2 or not inside[0].text.islower():
        return None
    if opens_like_clause(inside):
        return ", "
    is_phrase = len(inside) <= 5 and not any(word.is_mark for word in inside) and not has_predicate(inside)
    adds_like_word = inside[0].form in ("и", "или") and len(inside) == 2 and inside[1].pos == opening.before.pos
    describes = inside[0].form in ("с", "без") and opening.before.pos == "NOUN" and not opening.before.has("ablt")
    return " " if is_phrase and (adds_like_word or describes) else None


def _stands_as_sentence(inside: list[Word], sentence: Sentence) -> bool:
    following = sentence.following
    # What follows may hang on the sentence, and would then seem to hang on the aside.
    if following and not following.opens_paragraph:
        if any(word.lemma in listed("referring_back") for word in following.words[:4]):
            return False
    addresses = any(word.has("2per") or word.has("impr") or word.form in ("это", "якобы") for word in inside[:2])
    opens_well = can_open(inside[0]) and inside[0].form not in listed("never_open") and not addresses
    clause = inside[0].clause()
    has_subject = has_own_subject(clause) or any(word.pos == "PRED" or word.has("1per") for word in clause)
    return opens_well and has_subject and is_statement(clause) and word_count(inside) > 2


def without_brackets(opening: Word, sentence: Sentence) -> Fix | None:
    inside = list(takewhile(lambda word: word.form not in "()", opening.following()))
    if not inside or inside[-1].after.form != ")" or inside[0].is_mark:
        return None
    before, closing = opening.before, inside[-1].after
    if not before:
        return _bracketed_sentence(opening, inside)
    if (before.is_mark and before.form != "”") or before.end == opening.start:
        return None
    if any(word.form in (*STOPS, ":", ";") for word in inside):
        return None
    if not has_predicate(opening.preceding()):
        return None
    after, unclosed = closing.after, Replacement(closing.start, closing.end, "")
    ends = after.form in STOPS and not after.after
    # Inside a list, commas would make the aside one more item.
    if ends or (after.form == "," and after.after.form in listed("clause_conjunctions")):
        if mark := _mark_for_brackets(opening, inside):
            return joint_fix("brackets", [Replacement(before.end, opening.end, mark), unclosed])
    if ends and after.form != "?" and _stands_as_sentence(inside, sentence):
        left = list(opening.preceding())[::-1]
        if is_statement(left) and not any(word.form in word_class("source_markers") for word in left):
            return joint_fix("brackets", [opening_with(inside[0], before.end, ". "), unclosed])
    return None
