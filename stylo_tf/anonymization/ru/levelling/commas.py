"""Commas that the rules of Russian leave no choice about."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from stylo_tf.anonymization.engine.edits import Replacement
from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.levelling.fixes import Fix, fix, joint_fix, listed
from stylo_tf.anonymization.ru.levelling.tables import Table
from stylo_tf.anonymization.ru.syntax.clauses import (
    agrees_as_subject,
    clause_after,
    clause_before,
    has_own_subject,
    has_predicate,
    has_subordinator,
    with_negation,
)
from stylo_tf.anonymization.ru.syntax.grammar import ATTRIBUTES, PREDICATES, agree_in_form
from stylo_tf.anonymization.ru.syntax.parser import ParsedText

COMMAS = Table("commas")
_LEADING = frozenset({"если", "когда", "хотя", "чтобы", "поскольку", "пока", "раз"})


def _comma_after(word: Word) -> Replacement:
    return Replacement(word.end, word.end, ",")


def _takes_comma(before: Word) -> bool:
    """Not after a mark, nor after a word that leans on what follows: «и если», «только когда»."""
    if before.form in ("”", ")"):
        return True
    if before.after.text.istitle():
        return False
    return not before.is_mark and before.pos != "PREP" and before.form not in listed("lean_on_conjunction")


def _main_clause_start(words: Sequence[Word], of_purpose: bool) -> Word | None:
    """Where a subordinate clause gives way to the main one, with no mark between: «если уйдешь | я останусь»."""
    predicates = [word for word in words if word.pos in PREDICATES or (word.pos == "INFN" and of_purpose)]
    finite = [word for word in predicates if word.pos != "INFN" and word.sure]
    if not predicates or not finite:
        return None
    for word in (word for word in words if word.index > predicates[0].index):
        if word.form in listed("clause_conjunctions") or word.form in ("и", "или", "либо") or word.lemma == "который":
            return None
        later = [verb for verb in finite if verb.index > word.index]
        if word.before.form in ("как", "так") and word.form == "можно":
            return None
        if word.form == "то" and later and word.after.pos != "NOUN" and word.before.pos != "PREP":
            return word
        if word.is_subject_pronoun and later and not agrees_as_subject(word, predicates[0]):
            return word if agrees_as_subject(word, later[0]) else None
        if word.form in ("никто", "ничего") and word.after.form == "не" and later and predicates[0].pos == "VERB":
            return word
        # «если пойдет дождь | придется ждать», «если надо | звоните»
        if (
            word in finite
            and (word.form in listed("open_main_clause") or word.has("impr"))
            and word.before.form != "не"
        ):
            return (
                word
                if predicates[0].pos != "INFN" and word.before.pos != "NPRO" and word.before.lemma != "быть"
                else None
            )
        has_subject = any(other.is_subject_pronoun for other in words if other.index < predicates[0].index)
        if word.is_subject_pronoun and later and has_subject and agrees_as_subject(word, later[0]):
            return word
    return None


def _relative_start(word: Word) -> Word | None:
    """«дом | в котором». In «дом, крыша которого» the clause starts at a word that is not sure."""
    first = word.before if word.before.pos == "PREP" else word
    possessive = word.form in ("которого", "которой", "которых") and first is word
    if first is not word and first.form in ("из", "от", "с", "на", "к", "в", "у", "для", "о", "за", "по"):
        # «один из которых», «доступ к которым»
        start = first.before.clause()[0] if not first.before.is_mark else first
        if start.before.form in (",", "(", "—", ";") and not has_predicate(clause_before(first)):
            return None
    if possessive and not (word.after.is_subject_pronoun and has_predicate(clause_before(word))):
        return None
    if word.after.form == "уже" and word.after.after.form in ("раз", "год", "день"):
        return None
    if first.before.pos not in ("NOUN", "NPRO", "UNKN", "ADJF") or word.after.form in ("раз", "год", "день", "час"):
        return None
    in_relative = first.before.clause()[0].before.form == "," and not has_predicate(clause_before(first))
    return None if in_relative and word.form not in ("который", "которая", "которое", "которые", "которую") else first


def _relative_end(word: Word) -> Word | None:
    """«сосед который пришел | сказал»."""
    verbs = [later for later in clause_after(word) if later.pos == "VERB" and later.sure]
    if len(verbs) < 2 or has_predicate(takewhile(lambda earlier: earlier.pos != "CONJ", clause_before(word))):
        return None
    between = [later for later in clause_after(word) if verbs[0].index < later.index < verbs[1].index]
    second = with_negation(verbs[1])
    plain = not any(later.pos in ("CONJ", "NUMB") or later.lemma == "который" for later in between)
    return second if plain and second.before.pos in ("NOUN", "VERB", "INFN") else None


def _relative_commas(word: Word) -> Iterator[Fix]:
    if (first := _relative_start(word)) and _takes_comma(first.before):
        yield joint_fix("comma", [_comma_after(first.before)])
        if end := _relative_end(word):
            yield joint_fix("comma", [_comma_after(end.before)])


def _gerund_comma(word: Word) -> Fix | None:
    """«ушел | хлопнув дверью», but «сидел молча»."""
    first = with_negation(word)
    if not first.before and word.sure and word.form not in listed("plain_gerunds") and word.after.pos != "NPRO":
        subject = next(
            (later for later in clause_after(word) if later.is_subject_pronoun or later.pos in PREDICATES), None
        )
        if subject and subject.is_subject_pronoun and subject.before.pos not in ("CONJ", "PRCL"):
            return joint_fix("comma", [_comma_after(subject.before)])
    leads_on = word.after.pos in ("NOUN", "PREP", "NPRO", *ATTRIBUTES) and word.form not in listed("plain_gerunds")
    if leads_on and word.sure and _takes_comma(first.before) and first.before.pos not in ("ADVB", "CONJ", "PRCL"):
        # In «опередил его и на метр отстав» the phrase opens before its gerund.
        opens_earlier = any(earlier.form == "и" for earlier in clause_before(word)[:4])
        if has_predicate(clause_before(word)) and not has_predicate(clause_after(word)) and not opens_earlier:
            return joint_fix("comma", [_comma_after(first.before)])
    return None


def _participle_comma(word: Word) -> Fix | None:
    """«видел дом | построенный отцом», but «видел в доме построенную отцом печь»."""
    noun, rest = word.before, clause_after(word)
    if noun.pos != "NOUN" or not word.sure or not rest or has_predicate(rest) or word.has("Adjx"):
        return None
    fits = agree_in_form(word, noun)
    leads_to_noun = any(agree_in_form(word, later) for later in rest if later.pos in ("NOUN", "UNKN"))
    has_dependent = rest[0].pos == "PREP" or rest[0].has("ablt") or rest[0].has("accs")
    if fits and has_dependent and not leads_to_noun and rest[-1].after.form == "." and not word.has("ablt"):
        return joint_fix("comma", [_comma_after(noun)]) if has_predicate(clause_before(word)) else None
    return None


def _comma_before_and(word: Word) -> Fix | None:
    """«я позвонил | и он пришел». A word that both clauses share («вчера я позвонил и он пришел») forbids it."""
    if word.form != "и" or not word.after.is_subject_pronoun:
        return None
    left, right = clause_before(word)[::-1], clause_after(word)
    if len(left) < 2 or left[0].before:
        return None
    opens_with_subject = left[0].is_subject_pronoun or (left[0].pos == "NOUN" and left[0].relation == "nsubj")
    plain = not has_subordinator(left) and word.before.pos not in ("NPRO", "CONJ", "PRCL") and has_own_subject(left)
    verb = next((later for later in right[1:4] if later.pos == "VERB"), None)
    if opens_with_subject and plain and verb and agrees_as_subject(word.after, verb):
        return joint_fix("comma", [_comma_after(word.before)])
    return None


_SINGLE_COMMAS = {"GRND": _gerund_comma, "PRTF": _participle_comma, "CONJ": _comma_before_and}


def _listed_commas(sentence: Sentence) -> Iterator[Fix]:
    for match in COMMAS.matches(sentence):
        before, last, kind = match.first.before, match.last, match.entry.written
        if kind == "before" and _takes_comma(before):
            yield joint_fix("comma", [_comma_after(before)])
        elif kind == "between clauses" and _takes_comma(before):
            if has_predicate(clause_before(match.first)) and has_predicate(clause_after(last)):
                yield joint_fix("comma", [_comma_after(before)])
        elif kind == "around":
            opens = (
                before.is_mark or before.pos == "PREP" or (before.form in ("и", "а", "ну") and before.before.is_mark)
            )
            sides = [*([] if opens else [before]), *([] if last.after.is_mark else [last])]
            yield from (joint_fix("comma", [_comma_after(word)]) for word in sides if before.pos != "PREP")
        elif kind == "none after" and last.after.form == ",":
            yield fix("extra_comma", last.after.start, last.after.end, "")


def commas(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    yield from _listed_commas(sentence)
    for word in sentence.words:
        if word.lemma == "который":
            yield from _relative_commas(word)
        elif word.form in _LEADING and (word.before.is_mark or word.before.form in ("и", "а", "но", "что")):
            if start := _main_clause_start(clause_after(word), of_purpose=word.form == "чтобы"):
                yield joint_fix("comma", [_comma_after(start.before)])
        elif (find := _SINGLE_COMMAS.get(word.pos)) and not sentence.is_question and (found := find(word)):
            yield found
