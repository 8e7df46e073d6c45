"""Drops and adds links: «если…, то», «о том, что», a repeated preposition, and «это» after a dash."""

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    DASH,
    DATIVES,
    ENCLITICS,
    Context,
    Proposal,
    Proposals,
    Rules,
    Sentence,
    Word,
    bare_preposition,
    cases_after,
    cases_of,
    delete,
    drop,
    has_own_subject,
    has_predicate,
    has_subordinator,
    in_question,
    insert_after,
    insert_before,
    is_finite,
    lacks_object,
    negated,
    nominal_at,
    noun_from,
    stands_alone,
    verb_after,
    word_set,
)

RULES = Rules(families.OPTIONAL_WORDS)

_GOVERNING = {
    "о том": "сообщить сообщать заявить заявлять рассказать рассказывать узнать предупредить предупреждать вспомнить "
    "вспоминать напоминать забыть забывать догадаться догадываться объявить жалеть пожалеть сожалеть упомянуть",
    "в том": "признаться сознаться убедить убеждаться убедиться уверенность",
    "тому": "удивляться удивиться радоваться обрадоваться",
    "на то": "жаловаться пожаловаться намекать намекнуть рассчитывать",
    "тем": "гордиться хвастаться",
}
_CORRELATIVES = {head: link for link, heads in _GOVERNING.items() for head in heads.split()}
_REPEATABLE = word_set("о для без от к в на из у про")


@RULES.at("если", "ежели", "коли", "поскольку")
def toggle_then(conjunction: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Если придет, то скажу» and «Если придет, скажу»."""
    condition = conjunction.clause()
    comma = condition[-1].after
    opens = conjunction is sentence.first or (conjunction.before is sentence.first and conjunction.before.pos == "CONJ")
    if not opens or comma.form != "," or comma.after.is_mark or not has_predicate(condition):
        return
    result = comma.after.clause()
    first = result[0]
    if len(result) < 2 or not has_predicate(result):
        return
    if first.form == "то":
        # «То» carries the subject over to a bare past verb.
        borrows = any(word.has("VERB", "past") for word in result) and not stands_alone(result)
        if len(result) > 2 and not borrows and result[1].form not in ENCLITICS | word_set("есть как что и только"):
            yield drop(first, 0.6)
    elif not has_subordinator(result) and not sentence.has_any({"то", "тогда", "?"}):
        starts = first.is_subject_pronoun or first.form in DATIVES | word_set("это можно надо нужно")
        ends = result[-1].after.form in (".", "!")
        if starts or (ends and (is_finite(verb_after(comma)) or (first.pos != "CONJ" and has_own_subject(result)))):
            yield Proposal([insert_before(first, "то")], 0.8, (comma,))


@RULES.at("что", modern=True)
def toggle_correlative(link: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Узнал о том, что» and «узнал, что»."""
    last, clause = link.before.before, link.clause()[1:]
    # «То, что он сказал» is a thing, and «узнать, что случилось» a question.
    if link.before.form != "," or not has_own_subject(clause) or lacks_object(clause):
        return
    first = last.before if last.before.pos == "PREP" else last
    if _CORRELATIVES.get(first.before.lemma) == context.passage.between(first, last):
        if not negated(first, sentence):
            yield Proposal([delete(first, last)], 0.7, (first.before,))
    elif (
        context.register.dated and (correlative := _CORRELATIVES.get(last.lemma)) and last.sure and not last.has("impr")
    ):
        taken = any(bare_preposition(word.form) == correlative.split()[0] for word in last.clause())
        if not (taken or negated(last, sentence) or sentence.has_any(word_set("том то тому тем так это этим этому"))):
            yield Proposal([insert_after(last, correlative)], 1.3, (last,), 0.004)


@RULES.at("и", "или", modern=True)
def toggle_repeated_preposition(link: Word, sentence: Sentence, context: Context) -> Proposals:
    """«В саду и в доме» and «в саду и доме»."""
    first, preposition = link.before, link.before.before
    bare = bare_preposition(preposition.form)
    if first.pos != "NOUN" or bare not in _REPEATABLE or preposition.before.form in ("и", "ни", ","):
        return
    repeated = bare_preposition(link.after.form) == bare
    second = noun_from(link.after.after if repeated else link.after)
    shared = cases_of(first) & cases_of(second) & cases_after(preposition.form)
    if not shared or not second.after.is_mark or second.has("anim") != first.has("anim"):
        return
    if repeated:
        if not second.has("loc2") and not first.has("loc2"):
            yield Proposal([delete(link.after, link.after)], 1.0, (first, second))
    elif context.register.dated and second.head is first and preposition.before.pos != "NOUN":
        # Two names may be one, and a bare accusative may be the next verb's object.
        if not second.is_name and not (shared == {"accs"} and second.after.form == ","):
            yield Proposal([insert_after(link, bare)], 1.0, (preposition, second))


@RULES.at("это", unless=[in_question], modern=True)
def drop_this_after_dash(this: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Лень — это враг успеха» becomes «Лень — враг успеха»."""
    subject, predicate, clause = nominal_at(sentence.first), nominal_at(this.after), this.clause()
    if this.before.form != DASH or not subject or not predicate or subject.last is not this.before.before:
        return
    nominative = all(phrase.head.has("NOUN", "nomn") for phrase in (subject, predicate))
    if nominative and not (predicate.head.is_name or predicate.first.has("Apro") or has_predicate(clause)):
        yield drop(this, 0.9)
