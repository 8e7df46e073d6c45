"""Marks that a writer is free to choose give way to commas and full stops."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.levelling.brackets import opens_like_clause, without_brackets
from stylo_tf.anonymization.ru.levelling.fixes import Fix, can_open, fix, joint_fix, listed, opening_with
from stylo_tf.anonymization.ru.levelling.statements import can_part, may_be_condition
from stylo_tf.anonymization.ru.syntax.clauses import (
    agrees_as_subject,
    clause_before,
    has_own_subject,
    has_predicate,
    is_enclosed,
    word_count,
)
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.word_classes import word_class


def _sides(word: Word) -> tuple[list[Word], list[Word]]:
    return list(word.preceding())[::-1], list(word.following())


def _new_sentence(rule: str, mark: Word, following: Word) -> Fix:
    return joint_fix(rule, [opening_with(following, mark.before.end, ". ")])


def _exclamation(word: Word, sentence: Sentence) -> Fix | None:
    if word.before.form == "?":
        return fix("exclamation", word.start, word.end, "")
    first = sentence.first
    greets = any(other.form.startswith(tuple(listed("greetings"))) for other in sentence.words[:3])
    exclaims = first.lemma in listed("exclaiming") or first.after.form == "же" or first.pos == "INTJ"
    if (
        word.after
        or word.before.is_mark
        or greets
        or exclaims
        or word.before.pos in ("INTJ", "UNKN")
        or not word.before.readings[0].known
    ):
        return None
    return fix("exclamation", word.start, word.end, ".")


def _ellipsis(word: Word) -> Fix | None:
    """One that follows an unfinished phrase, or a list, stands for what is left unsaid."""
    before, after = word.before, word.after
    if not before or before.is_mark or before.pos in ("CONJ", "PREP", "PRCL", "INTJ", "NUMB", "INFN", "ADJF"):
        return None
    if before.pos == "VERB" and before.has("tran") and not before.dependents("obj"):
        return None
    left = before.clause()
    if not after:
        return fix("ellipsis_dropped", word.start, word.end, ".") if has_predicate(left) or len(left) > 3 else None
    if after.is_mark or is_enclosed(word):
        return None
    if after.form in listed("clause_conjunctions"):
        return fix("ellipsis_dropped", word.start, word.end, ",")
    if has_predicate(left) and has_predicate(after.clause()) and can_open(after):
        return _new_sentence("ellipsis_dropped", word, after)
    return None


def _semicolon(word: Word) -> Fix | None:
    left, right = _sides(word)
    if not right or not can_open(right[0]) or any(other.form == ":" for other in left):
        return None
    return _new_sentence("semicolon", word, right[0]) if can_part(left, right) else None


def _needless_dash(left: list[Word], right: list[Word]) -> str | None:
    """What does the work of a dash after a bare subject, an opening aside or a condition."""
    forms = " ".join(word.form for word in left)
    if forms.replace(" ", "_") in word_class("parentheticals") or forms in listed("opening_asides"):
        return ","
    if any(word.is_mark for word in left):
        return None
    if left[0].form in ("если", "когда") and has_predicate(left) and has_predicate(right[0].clause()):
        return "," if right[0].form != "это" else None
    subject = next((word for word in left if word.pos in ("NOUN", "NPRO")), None)
    # After an unknown word, a dash often leads to its translation.
    if (
        not subject
        or not subject.readings[0].known
        or has_predicate(left)
        or len(left) > 4
        or not subject.has("nomn")
        or left[0].pos == "PREP"
    ):
        return None
    # «Спойлер — работает», «итог — не помогло»: a lone word may be a heading.
    if len(left) == 1 and subject.pos == "NOUN" and not subject.has("anim") and right[0].pos == "VERB":
        return None
    predicate = right[1] if right[0].form in ("очень", "не") and right[1:] else right[0]
    if agrees_as_subject(subject, predicate) and not has_own_subject(right[0].clause()):
        return ""
    describes = predicate.pos in ("ADJF", "ADJS") and predicate.after.is_mark and predicate.sure
    return "" if describes and subject is left[-1] and subject.has("plur") == predicate.has("plur") else None


def _dash_or_colon(word: Word, sentence: Sentence) -> Fix | None:
    left, right = _sides(word)
    rule = "colon" if word.form == ":" else "pause_dash"
    alone = sum(other.form in ("—", ":", ";") for other in sentence.words) == 1
    if not (left and right and alone) or right[0].is_mark or (left[-1].is_mark and left[-1].form not in ")”"):
        return None
    if word.form == "—" and (pause := _needless_dash(left, right)) is not None:
        return fix(rule, word.before.end, word.end, pause)
    clause = clause_before(word)
    if opens_like_clause(right) and has_predicate(clause) and right[0].text.islower():
        if right[0].form not in ("если", "чтобы", "пока") and (
            word.form == "—" or right[0].form in ("например", "потому")
        ):
            return fix(rule, word.before.end, word.end, ",")
    announces = left[-1].pos in ("VERB", "INFN", "GRND") or any(other.lemma in listed("announcing") for other in left)
    enumerates = word.form == ":" and sum(other.form == "," for other in right) > 2
    if announces or enumerates or min(word_count(left), word_count(right)) < 3 or not can_open(right[0]):
        return None
    # In «налогов нет — это миф» the first half is not the writer's claim.
    if (
        right[0].pos == "CONJ"
        or right[0].form == "это"
        or left[-1].form == ")"
        or (word.form == "—" and may_be_condition(left))
    ):
        return None
    if can_part(left, right):
        return _new_sentence(rule, word, right[0])
    explains = has_predicate(clause) and has_predicate(right[0].clause()) and right[0].text.islower()
    reports = may_be_condition(left) or any(other.lemma in listed("reporting") for other in clause)
    return fix(rule, word.start, word.end, " —") if word.form == ":" and explains and not reports else None


def free_marks(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    for word in sentence.words if not sentence.in_dialogue else ():
        found = None
        if word.form == "!":
            found = _exclamation(word, sentence)
        elif word.form == "…":
            found = _ellipsis(word)
        elif word.form == "(":
            found = without_brackets(word, sentence)
        elif word.form == ";" and not is_enclosed(word):
            found = _semicolon(word)
        elif word.form in ("—", ":") and not is_enclosed(word) and not sentence.is_question:
            found = _dash_or_colon(word, sentence)
        if found:
            yield found
