"""Drops and adds the links that Russian leaves to taste: correlatives, and repeated prepositions and conjunctions."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Patch, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.small_words import (
    DATIVES,
    PARTICLES,
    added,
    is_negated,
    is_spoken,
    noun_from,
    reads,
)
from stylo_tf.anonymization.ru.syntax.borders import stands_alone
from stylo_tf.anonymization.ru.syntax.clauses import (
    CONDITIONAL,
    has_own_subject,
    has_predicate,
    has_subordinator,
    is_finite,
    verb_after,
)
from stylo_tf.anonymization.ru.syntax.disambiguation import preposition_of
from stylo_tf.anonymization.ru.syntax.grammar import (
    ATTRIBUTES,
    bare_preposition,
    case_of,
    cases_after,
    preposition_before,
)
from stylo_tf.anonymization.ru.syntax.seams import delete, insert_after, insert_before, replace

RULES = Rules(families.OPTIONAL_WORDS)

# A correlative, the words that take it or leave it, and those that only leave it.
_TABLE = {
    "о том": (
        "сообщить сообщать заявить заявлять рассказать рассказывать узнать предупредить предупреждать вспомнить "
        "вспоминать напомнить напоминать забыть забывать догадаться догадываться объявить жалеть пожалеть сожалеть "
        "упомянуть мечтать известить доложить расспрашивать задуматься слух известие мысль весть новость",
        "знать помнить писать написать думать подумать спросить спрашивать слышать просить договориться",
    ),
    "в том": ("признаться сознаться убедить убеждаться уверенность", "убедиться уверять уверить убеждать"),
    "тому": ("удивляться удивиться радоваться обрадоваться", "рад"),
    "на то": ("жаловаться пожаловаться намекать намекнуть рассчитывать надежда", "надеяться"),
    "тем": ("гордиться хвастаться", "довольный"),
    "того": ("", "бояться опасаться ждать ожидать хотеть требовать"),
    "то": ("", "понимать понять знать видеть заметить учитывать учесть означать доказывать радовать"),
}
_TAKES = {head: link for link, (both, _) in _TABLE.items() for head in both.split()}
_LEAVES = _TAKES | {head: link for link, (_, only) in _TABLE.items() for head in only.split()}
_GOING = word_set("прийти приехать пойти поехать зайти заехать выйти отправиться приходить приезжать")
_REPEATABLE = word_set("о для без от к в на из у про по с")
# After other words, «как» or «чтобы» reads differently with a correlative and without.
_TELLING_HOW = word_set("рассказать рассказывать вспоминать мечтать расспрашивать задуматься")
_WISHING = word_set("просить договориться хотеть требовать ждать")


@RULES.at("если", "ежели", "коли", "когда", "так", "поскольку", "раз")
def toggle_then(conjunction: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Если придет, то скажу» and «Если придет, скажу»."""
    before, condition = conjunction.before, conjunction.clause()
    if (conjunction.form == "так" and conjunction.after.form != "как") or (
        conjunction.form == "раз" and conjunction.relation != "mark"
    ):
        return
    comma = condition[-1].after
    opens = conjunction is sentence.first or (before.form in ("а", "но", "и", "что", "ведь") and before is condition[0])
    if (
        not opens
        or comma.form != ","
        or comma.after.is_mark
        or not (has_predicate(condition) or condition[-1].pos == "INFN")
    ):
        return
    result = comma.after.clause()
    first, supposes = result[0], conjunction.form in ("если", "ежели", "коли")
    if first.form in ("то", "так") and len(result) > 2 and result[1].form not in ("есть", *PARTICLES, "как", "что"):
        # After «что если» the link is needed.
        # It also carries the subject over to a bare past verb.
        borrows = any(word.has("VERB", "past") for word in result) and not stands_alone(result)
        if (
            before.form != "что"
            and (not borrows or sentence.has_any(CONDITIONAL))
            and has_predicate(result)
            and (first.form == "то" or (supposes and result[1].pos == "NPRO"))
        ):
            yield Proposal([delete(first, first)], 0.6)
        if first.form == "то" and supposes and is_spoken(first, sentence, context) and result[1].is_subject_pronoun:
            yield added(replace(first, first, "так"), 1.3)
        return
    starts = first.is_subject_pronoun or first.form in DATIVES or first.form in ("это", "можно", "надо", "нужно")
    starts |= is_finite(verb_after(comma)) and (first.has("impr") or (supposes and result[-1].after.form in (".", "!")))
    starts |= first.pos in ("NOUN", "PREP") and has_own_subject(result) and result[-1].after.form == "."
    leads = sentence.first in (conjunction, before) and len(result) > 1 and not has_subordinator(result)
    if (
        not starts
        or not leads
        or not has_predicate(result)
        or sentence.has_any({"то", "тогда"})
        or sentence.is_question
    ):
        return
    if supposes or conjunction.form != "когда":
        yield Proposal([insert_before(first, "то")], 0.8, (comma,))
    elif context.register.dated and any(word.has("VERB", "past") for word in result):
        yield added(insert_before(first, "то"), 1.5)


@RULES.at("том", "тому", "то", "тем", "того")
def drop_correlative(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Узнал о том, что» becomes «узнал, что»."""
    link = word.after.after
    if word.after.form != "," or link.form not in ("что", "как", "чтобы", "чтоб", "почему", "где"):
        return
    first = word.before if word.before.pos == "PREP" else word
    head = first.before.before if first.before.form in DATIVES or first.before.is_subject_pronoun else first.before
    if _LEAVES.get(head.lemma) != context.passage.between(first, word).lower() or head.before.form == "не":
        return
    if link.form in ("чтобы", "чтоб") and head.lemma not in _WISHING:
        return
    # «То, что он сказал» is a thing, not a fact.
    clause = link.clause()[1:]
    lacks_object = any(one.has("tran") and not one.dependents("obj", "ccomp", "xcomp") for one in clause)
    if link.form != "что" or (has_own_subject(clause) and not lacks_object):
        if head.lemma != "думать" or link.form != "что":
            yield Proposal([delete(first, word)], 0.7, (head,))


@RULES.at("что", "как")
def add_correlative(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    last = link.before.before
    head = last.before if last.form in DATIVES or last.is_subject_pronoun else last
    if link.before.form != "," or head.lemma not in _TAKES or not head.sure or is_negated(head) or head.has("impr"):
        return
    correlative, clause = _TAKES[head.lemma], head.clause()
    if link.form == "как" and (head.lemma not in _TELLING_HOW or link.after.form in ("будто", "бы", "вдруг")):
        return
    # «Вспоминал, как его зовут» is an effort to recall.
    if link.form == "как" and any(word.lemma in ("звать", "называться", "писаться") for word in link.clause()):
        return
    # An indirect question takes none: «пошел узнать, что случилось».
    if link.after.form in ("за", "и", "такое", "же", "именно") or head.form == "узнать":
        return
    taken = any(
        bare_preposition(one.form) == correlative.split()[0] or one.form in ("это", "так", "этому", "этим")
        for one in clause
    )
    takes_thing = any(not one.has("anim") and one.pos == "NOUN" for one in head.dependents("obj", "iobj"))
    if not taken and not takes_thing and has_predicate(link.clause()) and not sentence.has_any({"том", "то", "тому"}):
        if not sentence.in_dialogue or head.index in sentence.tags or not context.register.dated:
            yield Proposal([insert_after(last, correlative)], 1.3, (head,), 0.004)


@RULES.at("тогда")
def drop_then_before_when(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Только тогда, когда» becomes «только когда»."""
    if (
        reads(word, "тогда , когда")
        and not word.before.is_mark
        and word.before.form not in ("и", "не", "как", "именно")
    ):
        if word.before.form in ("только", "лишь", "даже"):
            earlier = word.before.before
            if earlier.pos == "VERB" and not is_negated(word):
                yield Proposal([insert_after(earlier, ","), delete(word, word.after)], 1.1)
        elif word.before.pos == "VERB":
            yield Proposal([delete(word, word)], 1.0)


@RULES.at("чтобы", "чтоб")
def drop_purpose_conjunction(conjunction: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Пришел, чтобы узнать» becomes «пришел узнать»."""
    verb, purpose = conjunction.before.before, conjunction.clause()
    if conjunction.before.form == "," and verb.lemma in _GOING and verb.before.form != "не":
        if conjunction.after.pos == "INFN" and purpose[-1].after.form == "." and not sentence.has_any(CONDITIONAL):
            yield Proposal([delete(conjunction.before, conjunction)], 0.9)


def _paired_phrases(link: Word) -> tuple[Word, Word] | None:
    """The preposition and the second noun of «в саду и (в) доме»."""
    first = link.before
    preposition = preposition_of(first) if first.pos == "NOUN" else None
    if (
        not preposition
        or bare_preposition(preposition.form) not in _REPEATABLE
        or preposition.before.form in ("и", "ни", ",")
    ):
        return None
    repeated = bare_preposition(link.after.form) == bare_preposition(preposition.form)
    second = noun_from(link.after.after if repeated else link.after)
    if (
        not second
        or not (second.after.is_mark or (repeated and second.after.pos == "VERB"))
        or second.has("anim") != first.has("anim")
    ):
        return None
    shared = {case_of(one) for one in first.readings} & {case_of(one) for one in second.readings}
    shared &= cases_after(preposition.form)
    # A bare accusative may be the next verb's object, and a shared adjective must not be cut off.
    if not shared or (not repeated and (second.head is not first or (shared == {"accs"} and second.after.form == ","))):
        return None
    return (preposition, second) if first.before is preposition or second.before.pos in ATTRIBUTES else None


@RULES.at("и", "или")
def toggle_repeated_preposition(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«В саду и в доме» and «в саду и доме»."""
    if not (pair := _paired_phrases(link)):
        return
    preposition, second = pair
    if link.after.pos == "PREP":
        if not second.has("loc2") and not link.before.has("loc2"):
            yield Proposal([delete(link.after, link.after)], 1.0, (link.before, second))
    # A title names one office, «отдел по труду и занятости», and two people may act as one.
    elif not (preposition.form == "по" and preposition.before.pos == "NOUN") and not (
        second.is_name and second.has("anim")
    ):
        again = preposition_before(preposition.form, link.after.form)
        yield Proposal([insert_after(link, again)], 1.0, (preposition, second))


@RULES.at("и")
def toggle_both_and(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«В саду и в доме» and «и в саду, и в доме»."""
    if link.before.form == ",":
        first = link.before.before
        start = first.before if first.before.pos == "PREP" else first
        opener, last = start.before, link.after.after if link.after.pos == "PREP" else link.after
        alike = first.pos == last.pos and first.pos in ("NOUN", "ADVB", "ADJS") and last.after.form in (".", ";", "!")
        if opener.form == "и" and alike and opener.before.pos in ("VERB", "INFN") and not is_negated(opener):
            comma = link.before
            yield Proposal([delete(opener, opener), Patch(comma.start, comma.end, "", comma.index, link.index)], 1.1)
    elif link.after.pos == "PREP" and (pair := _paired_phrases(link)) and not is_negated(link):
        preposition, second = pair
        if preposition.before.pos in ("VERB", "INFN") and sum(one.form == "и" for one in link.clause()) == 1:
            if second.after.form in (".", ";"):
                yield Proposal([insert_before(preposition, "и"), insert_after(link.before, ",")], 1.4)


@RULES.at("и")
def drop_repeated_conjunction(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Сказал, что устал и что уйдет»."""
    again, clause = link.after, link.clause()
    if (
        again.form in ("что", "чтобы", "когда", "если")
        and clause[0].form == again.form
        and clause[0].before.form == ","
    ):
        left, right = clause[1 : clause.index(link)], clause[clause.index(link) + 2 :]
        if has_predicate(left) and has_predicate(right) and right[0].form not in PARTICLES:
            if has_own_subject(left) and (has_own_subject(right) or is_finite(verb_after(again))):
                yield Proposal([delete(again, again)], 1.0)


@RULES.at("и")
def add_repeated_conjunction(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он знал, что поезд ушел и ждать нечего»: with no comma, both clauses hang on «что»."""
    clause = link.clause()
    if clause[0].form == "что" and clause[0].before.form == "," and link.after.is_subject_pronoun:
        left, right = clause[1 : clause.index(link)], clause[clause.index(link) + 1 :]
        if has_own_subject(left) and has_own_subject(right) and clause[0].before.before.pos in ("VERB", "GRND"):
            if not sentence.has_any({"так", "такой", "того"}):
                yield Proposal([insert_after(link, "что")], 1.1)


@RULES.at("также")
def drop_also(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Паспорт, а также справку» becomes «паспорт и справку»."""
    comma = word.before.before
    if (
        word.before.form == "а"
        and comma.form == ","
        and comma.before.pos == "NOUN"
        and word.after.pos in ("NOUN", "ADJF", "PREP")
    ):
        # The comma may also be closing a phrase or a clause.
        earlier = comma.before.clause()
        if has_subordinator(earlier) or (
            earlier[0].before.form == "," and any(one.pos in ("PRTF", "GRND") for one in earlier)
        ):
            return
        if all(one.form not in ("и", "или", "либо") for one in (*earlier, *word.clause())) and not has_predicate(
            word.clause()
        ):
            yield Proposal([replace(comma, word, " и")], 1.0)
