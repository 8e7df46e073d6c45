"""Trades a conjunction for a mark, and a mark for a conjunction."""

from collections.abc import Iterator
from itertools import takewhile

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Patch, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.syntax.borders import ENDS, is_main, parts_of, stands_alone
from stylo_tf.anonymization.ru.syntax.clauses import (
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
from stylo_tf.anonymization.ru.syntax.disambiguation import attributes_of
from stylo_tf.anonymization.ru.syntax.grammar import GENDERS, NUMBERS, agree
from stylo_tf.anonymization.ru.syntax.seams import delete, insert_after, replace
from stylo_tf.text.typography import DASH

RULES = Rules(families.CONNECTIVES)

_KNOWING = {"знать", "понять", "понимать", "чувствовать", "почувствовать", "видеть", "решить", "вспомнить", "заметить"}
_KNOWING |= {"уверенный", "ясный", "ясно", "понятно", "сообразить", "догадаться", "помнить", "увидеть", "убедиться"}
_KNOWING |= {"выясниться", "оказаться", "известный", "известно", "очевидно", "осознать", "убежденный", "признаться"}
_SUPPOSING = {"думать", "надеяться", "казаться", "полагать", "бояться", "уверенный"}
_COLOURS = word_set(
    "белый черный красный синий зеленый желтый серый голубой розовый рыжий бурый ржавый медный золотой серебряный "
    "беловатый красноватый синеватый зеленоватый желтоватый сероватый голубоватый"
)
# These tell kinds of a thing apart: «горячая и холодная вода».
_KINDS = word_set(
    "горячий холодный малый средний крупный мелкий старый новый высший низший верхний нижний левый правый внутренний "
    "внешний частный общий личный платный бесплатный прямой обратный положительный отрицательный устный письменный "
    "летний зимний дневной ночной взрослый"
)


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
    lemmas = {first.lemma, second.lemma}
    kinds = lemmas <= _KINDS or any(lemma.endswith(("ский", "овый", "евый")) for lemma in lemmas)
    return (
        alone
        and not kinds
        and first.lemma != second.lemma
        and not _COLOURS & lemmas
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


def _is_narrative(link: Word, sentence: Sentence) -> bool:
    """Whether plain facts are told from the last semicolon to the end of the clause after this link."""
    earlier = takewhile(lambda word: word.form not in ENDS, link.preceding())
    words = [*earlier, *link.after.clause()]
    plain = not sentence.is_question and not sentence.tags and not has_subordinator(words)
    return plain and not any(word.form in (*NEGATIONS, *CONDITIONAL, "то", "было") for word in words)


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
        or not _is_narrative(link, sentence)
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
    if comma.before.is_mark or comma.after.pos != "VERB" or not _is_narrative(comma, sentence):
        return
    left, right = comma.before.clause(), comma.after.clause()
    first, second = _only_verb(left), _only_verb(right)
    if (
        first
        and second
        and _same_subject(first, second)
        and first.lemma != second.lemma
        and right[-1].after.form in (".", ";", "…")
    ):
        if not any(word.form in ("и", "да", "или") for word in (*left, *right)) and not any(
            word.relation == "nsubj" or _may_be_subject(word, second) for word in right
        ):
            yield Proposal([replace(comma, comma, " и")], 0.9)


@RULES.at("и")
def clauses_without_conjunction(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Солнце село, и ветер стих» becomes «Солнце село, ветер стих»."""
    if link.before.form != "," or link.before.before.is_mark or not _is_narrative(link, sentence):
        return
    # In a report, two facts with a bare comma between them run on.
    reports = context.register.formal or any(word.is_name or word.pos == "NUMB" for word in sentence.words)
    if reports and not context.register.dated:
        return
    left, right = link.before.before.clause(), link.clause()
    if (
        any(map(has_own_subject, parts_of(list(link.preceding())[::-1])))
        and is_main(left)
        and has_own_subject(right)
        and len(right) > 3
    ):
        if (
            link.after.pos in ("NOUN", "NPRO", "PREP", "ADJF")
            and link.after.form != "между"
            and sum(word.form == "и" for word in sentence.words) == 1
        ):
            yield Proposal([delete(link, link)], 1.3)


def _runs_to_the_end(conjunction: Word, sentence: Sentence, denied: bool = False) -> bool:
    """Whether one plain main clause is followed by this subordinate one, and by nothing parallel to it.

    `denied` lets the main clause hold a negation.
    """
    earlier, later = list(conjunction.before.preceding()), list(conjunction.following())
    if not is_plain_statement(sentence) or conjunction.before.form != "," or has_subordinator(earlier):
        return False
    new_subject = any(word.is_subject_pronoun and word.before.is_mark for word in later)
    if (
        new_subject
        or sentence.has_any({":", ";"})
        or any(word.form in CONDITIONAL or word.pos == "GRND" for word in earlier)
        or (not denied and any(word.form in NEGATIONS for word in earlier))
    ):
        return False
    return not any(word.form in ("что", "но", "а", "и", "однако", "то") and word.before.is_mark for word in later)


def _lacks_object(clause: list[Word]) -> bool:
    """Before a transitive verb with no object, «что» may be that object."""
    return any(word.has("tran") and not word.dependents("obj") for word in clause)


def _supposes(verb: Word, sentence: Sentence) -> bool:
    """«Я думаю», «надеюсь» or «мне кажется», at the head of a sentence."""
    if verb.lemma not in _SUPPOSING or verb.before.form not in ("я", "мне", "", DASH):
        return False
    own = verb.has("1per", "sing") or (verb.before.form, verb.lemma) in (("мне", "казаться"), ("я", "уверенный"))
    return own and verb.clause()[0] is sentence.first and len(verb.clause()) <= 2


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
    if not first.is_mark and stands_alone(clause) and not _lacks_object(clause) and not verb.has("impr"):
        if len(clause) >= 3 and first.form not in ("и", "ни") and verb.before.form not in ("так", "тем"):
            yield Proposal([replace(conjunction.before, conjunction, ":")], 1.1, (sentence.words[-1],))


@RULES.at("что")
def comma_for_that(conjunction: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я думаю, что он прав» becomes «Я думаю, он прав»."""
    verb, first = conjunction.before.before, conjunction.after
    if _supposes(verb, sentence) and first.is_subject_pronoun and _runs_to_the_end(conjunction, sentence):
        clause = conjunction.clause()[1:]
        if has_own_subject(clause) and not context.register.formal and not _lacks_object(clause):
            yield Proposal([delete(conjunction, conjunction)], 0.9, (verb,))


@RULES.at(",", ":")
def that_for_mark(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он понял: она не придет» and «Я думаю, он прав» take «что»."""
    verb, first = mark.before, mark.after
    knows = mark.form == ":" and verb.lemma in _KNOWING - {"решить", "заметить"} and not verb.has("impr")
    if not (knows or _supposes(verb, sentence)) or first.is_mark or not first.text.islower() or first.pos == "CONJ":
        return
    clause, main = first.clause(), verb.clause()
    if sentence.is_question or has_subordinator([*main, *clause]) or sentence.has_any({"что", "!"}):
        return
    # After a colon, «я» may be the thinker's own word.
    quoted = mark.form == ":" and any(word.lemma in ("я", "мы", "ты", "вы") for word in clause)
    has_object = any(word.pos in ("NOUN", "NPRO") and word.has("accs") for word in main) or verb.before.form == "его"
    if has_own_subject(clause) and not quoted and not has_object and not any(word.form in NEGATIONS for word in main):
        yield Proposal([replace(mark, mark, ", что")], 0.9, (verb, first))


@RULES.at("потому", "так", "поскольку", "ибо")
def colon_for_because(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """Or a dash."""
    last = word if word.form in ("поскольку", "ибо") else word.after
    if last is not word and (word.form, last.form) not in (("потому", "что"), ("так", "как")):
        return
    if last.after.is_mark or word.before.before.is_mark or not _runs_to_the_end(word, sentence, denied=True):
        return
    main, reason = word.before.before.clause(), last.after.clause()[last.index - word.index + 1 :]
    if stands_alone(reason) and stands_alone(main) and not main[-1].has("tran") and reason[0].form != "и":
        if not any(other.form in ("только", "лишь", "именно", "это") for other in main):
            yield Proposal([replace(word.before, last, ":")], 1.2, (sentence.words[-1],))
            if not sentence.has_any({DASH}):
                yield Proposal([replace(word.before, last, f" {DASH}")], 1.3, (sentence.words[-1],))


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
    if verb.has("tran") and verb is clause[-1]:
        return
    if subject.is_subject_pronoun and same_form and verb.has("past") and not other_subject and len(earlier) >= 4:
        yield Proposal([insert_after(link, subject.form)], 1.4 if context.register.dated else 2.1)
