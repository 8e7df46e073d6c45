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
    insert_before,
    is_finite,
    lacks_object,
    negated,
    nominal_at,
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
def drop_correlative(link: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Узнал о том, что» becomes «узнал, что»."""
    last, clause = link.before.before, link.clause()[1:]
    first = last.before if last.before.pos == "PREP" else last
    if link.before.form != "," or _CORRELATIVES.get(first.before.lemma) != context.passage.between(first, last):
        return
    # «То, что он сказал» is a thing, and no fact.
    if has_own_subject(clause) and not lacks_object(clause) and not negated(first, sentence):
        yield Proposal([delete(first, last)], 0.7, (first.before,))


@RULES.at("и", "или", modern=True)
def drop_repeated_preposition(link: Word, sentence: Sentence, context: Context) -> Proposals:
    """«В городах и в селах» becomes «в городах и селах»."""
    preposition, first, again, second = link.before.before, link.before, link.after, link.after.after
    bare = bare_preposition(preposition.form)
    if bare not in _REPEATABLE or bare_preposition(again.form) != bare or preposition.before.form in ("и", "ни", ","):
        return
    alike = first.pos == second.pos == "NOUN" and first.has("anim") == second.has("anim")
    if alike and second.after.is_mark and not (first.has("loc2") or second.has("loc2")):
        if cases_of(first) & cases_of(second) & cases_after(bare):
            yield Proposal([delete(again, again)], 1.0, (first, second))


@RULES.at("это", unless=[in_question], modern=True)
def drop_this_after_dash(this: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Лень — это враг успеха» becomes «Лень — враг успеха»."""
    subject, predicate, clause = nominal_at(sentence.first), nominal_at(this.after), this.clause()
    if this.before.form != DASH or not subject or not predicate or subject.last is not this.before.before:
        return
    nominative = all(phrase.head.has("NOUN", "nomn") for phrase in (subject, predicate))
    if nominative and not (predicate.head.is_name or predicate.first.has("Apro") or has_predicate(clause)):
        yield drop(this, 0.9)
