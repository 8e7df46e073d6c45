"""Trades a conjunction for a mark, and a mark for a conjunction."""

from collections.abc import Iterator

from stylo_tf.anonymization.edits.base import Context, Patch, Proposal, Rules, delete, insert_after, replace
from stylo_tf.anonymization.syntax.clauses import (
    CONDITIONAL,
    NEGATIONS,
    agrees_as_subject,
    has_own_subject,
    has_subordinator,
    is_finite,
    is_full_verb,
    is_plain_statement,
    verb_after,
)
from stylo_tf.anonymization.syntax.disambiguation import attributes_of
from stylo_tf.anonymization.syntax.grammar import GENDERS, NUMBERS, agree
from stylo_tf.anonymization.syntax.sentence import Sentence, Word

RULES = Rules("connectives")

_KNOWING = {"знать", "понять", "понимать", "чувствовать", "почувствовать", "видеть", "решить", "вспомнить", "заметить"}
_KNOWING |= {"уверенный", "ясный", "ясно", "понятно", "сообразить", "догадаться"}
_COLOURS = {"белый", "черный", "красный", "синий", "зеленый", "желтый", "серый", "голубой", "розовый"}


def _as_comma(link: Word) -> Patch:
    return Patch(link.before.end, link.end, ",", link.index, link.index + 1)


def _paired_qualities(link: Word) -> bool:
    """Two adjectives of quality for one thing. In the plural they may tell of two: «старые и новые дома»."""
    first, second = link.before, link.after
    noun = second.after
    plain = all(
        word.has("ADJF", "Qual") and word.sure and not word.has("Apro") and not word.is_name for word in (first, second)
    )
    if not plain or noun.pos != "NOUN" or not noun.has("sing") or second not in attributes_of(noun):
        return False
    alone = first.before.pos not in ("ADJF", "ADVB", "PRTF") and first.before.form not in (
        ",",
        "и",
        "не",
        "ни",
        "между",
    )
    return (
        alone
        and first.lemma != second.lemma
        and not _COLOURS & {first.lemma, second.lemma}
        and agree(first.readings[0], second.readings[0])
    )


@RULES.at("и", ",")
def toggle_link_between_adjectives(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if _paired_qualities(link):
        patch = _as_comma(link) if link.form == "и" else replace(link, link, " и")
        yield Proposal([patch], 0.8, (link.before, link.after) if link.form == "," else ())


def _same_subject(first: Word, second: Word) -> bool:
    shared = NUMBERS | GENDERS | {"past", "perf", "impf"}
    return (
        first.has("past")
        and is_full_verb(first)
        and is_full_verb(second)
        and first.grammemes & shared == second.grammemes & shared
    )


def _only_verb(clause: list[Word]) -> Word | None:
    verbs = [word for word in clause if word.pos in ("VERB", "GRND", "PRTF", "PRTS")]
    return verbs[0] if len(verbs) == 1 and is_finite(verbs[0]) else None


def _may_be_subject(word: Word, verb: Word) -> bool:
    nominative = word.pos == "NOUN" and word.before.pos != "PREP" and verb.has("intr")
    return agrees_as_subject(word, verb) or (nominative and word.before is verb)


def _is_narrative(sentence: Sentence) -> bool:
    plain = is_plain_statement(sentence) and not has_subordinator(sentence.words)
    return plain and not sentence.has_any(NEGATIONS | CONDITIONAL | {"то", "было"})


@RULES.at("и")
def last_verb_without_conjunction(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Встал, оделся и вышел из дому» becomes «встал, оделся, вышел из дому»."""
    clause = link.clause()
    place = clause.index(link)
    first, second = _only_verb(clause[:place]), _only_verb(clause[place + 1 :])
    if (
        not first
        or not second
        or second.index - link.index > 2
        or not _same_subject(first, second)
        or not _is_narrative(sentence)
    ):
        return
    if sum(word.form == "и" for word in clause) > 1 or (second is not link.after and link.after.pos != "ADVB"):
        return
    in_series = (
        clause[0] is first and first.before.form == "," and any(_same_subject(one, first) for one in first.preceding())
    )
    if second is not clause[-1] and (in_series or first is not link.before):
        yield Proposal([_as_comma(link)], 1.0 if in_series else 2.1)


@RULES.at(",")
def last_verb_with_conjunction(comma: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он встал, вышел на улицу» becomes «Он встал и вышел на улицу»."""
    if comma.before.is_mark or comma.after.pos != "VERB" or not _is_narrative(sentence):
        return
    left, right = comma.before.clause(), comma.after.clause()
    first, second = _only_verb(left), _only_verb(right)
    if (
        first
        and second
        and _same_subject(first, second)
        and first.lemma != second.lemma
        and right[-1].after.form == "."
    ):
        if not any(word.form in ("и", "да", "или") for word in (*left, *right)) and not any(
            word.relation == "nsubj" or _may_be_subject(word, second) for word in right
        ):
            yield Proposal([replace(comma, comma, " и")], 0.9)


@RULES.at("и")
def clauses_without_conjunction(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Солнце село, и ветер стих» becomes «Солнце село, ветер стих»."""
    if link.before.form != "," or link.before.before.is_mark or not _is_narrative(sentence):
        return
    left, right = link.before.before.clause(), link.clause()
    if left[0] is sentence.first and has_own_subject(left) and has_own_subject(right) and len(right) > 3:
        if link.after.pos in ("NOUN", "NPRO", "PREP", "ADJF") and sum(word.form == "и" for word in sentence.words) == 1:
            yield Proposal([delete(link, link)], 1.3)


def _runs_to_the_end(conjunction: Word, sentence: Sentence) -> bool:
    """Whether one plain main clause is followed by this subordinate one, and by nothing parallel to it."""
    earlier, later = list(conjunction.before.preceding()), list(conjunction.following())
    if not is_plain_statement(sentence) or conjunction.before.form != "," or has_subordinator(earlier):
        return False
    new_subject = any(word.is_subject_pronoun and word.before.is_mark for word in later)
    if (
        new_subject
        or sentence.has_any({":", ";"})
        or any(word.form in (*NEGATIONS, *CONDITIONAL) or word.pos == "GRND" for word in earlier)
    ):
        return False
    return not any(word.form in ("что", "но", "а", "и", "однако", "то") and word.before.is_mark for word in later)


@RULES.at("что")
def colon_for_that(conjunction: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он знал, что она придет» becomes «Он знал: она придет»."""
    verb, first = conjunction.before.before, conjunction.after
    if (
        verb.lemma not in _KNOWING
        or verb.pos not in ("VERB", "ADJS", "PRED")
        or not _runs_to_the_end(conjunction, sentence)
    ):
        return
    clause = conjunction.clause()[1:]
    # Before a transitive verb with no object, «что» may be that object.
    lacks_object = any(word.has("tran") and not word.dependents("obj") for word in clause)
    if not first.is_mark and has_own_subject(clause) and not lacks_object and not verb.has("impr") and len(clause) >= 3:
        yield Proposal([replace(conjunction.before, conjunction, ":")], 1.1)


@RULES.at("потому", "так")
def colon_for_because(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    last = word.after
    if (word.form, last.form) in (("потому", "что"), ("так", "как")) and _runs_to_the_end(word, sentence):
        main = word.before.before.clause()
        if (
            not last.after.is_mark
            and has_own_subject(last.clause())
            and has_own_subject(main)
            and not main[-1].has("tran")
        ):
            yield Proposal([replace(word.before, last, ":")], 1.2)


@RULES.at("и")
def and_also_in_list(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """Formal: «паспорт, справку и фото» becomes «паспорт, справку, а также фото»."""
    first, last = link.before, link.after
    in_list = (
        first.before.form == "," and first.before.before.pos == "NOUN" and first.relation == last.relation == "conj"
    )
    if context.register.formal and in_list and first.pos == last.pos == "NOUN" and last.after.form == ".":
        yield Proposal([_as_comma(link)._replace(text=", а также")], 1.0)


@RULES.at("но")
def add_subject_after_but(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он хотел уйти, но не мог» becomes «…, но он не мог»."""
    verb = verb_after(link)
    if link.before.form != "," or link.before.before.is_mark or not is_full_verb(verb) or verb.has("neut"):
        return
    earlier, clause = link.before.before.clause(), link.clause()
    subject, first = earlier[0], _only_verb(earlier)
    other_subject = verb.dependents("nsubj") or any(word.has("nomn") or word.pos == "NPRO" for word in clause)
    same_form = (
        first and first.has("past") and first.grammemes & (NUMBERS | GENDERS) == verb.grammemes & (NUMBERS | GENDERS)
    )
    if subject.is_subject_pronoun and same_form and verb.has("past") and not other_subject and len(earlier) >= 4:
        yield Proposal([insert_after(link, subject.form)], 1.4 if context.register.dated else 2.1)
