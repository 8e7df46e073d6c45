"""Trades participles and gerunds for finite clauses, and back."""

from collections.abc import Iterator, Sequence

from stylo_tf.anonymization.edits.base import (
    Context,
    Proposal,
    Rules,
    capitalised,
    delete,
    insert_before,
    inside_sentence,
    replace,
)
from stylo_tf.anonymization.syntax.clauses import (
    CONDITIONAL,
    COORDINATORS,
    NEGATIONS,
    agrees_as_subject,
    has_predicate,
    has_subordinator,
    is_finite,
)
from stylo_tf.anonymization.syntax.grammar import ANIMACY, GENDERS, NUMBERS, agree, case_of
from stylo_tf.anonymization.syntax.inflection import form_of
from stylo_tf.anonymization.syntax.sentence import Sentence, Word

RULES = Rules("participles")

_NO_PARTICIPLE = {"быть", "мочь", "смочь", "стать", "хотеть", "бывать", "значить"}
_POSTURES = {"сидеть", "стоять", "лежать", "идти", "ходить", "ехать", "молчать", "бродить", "шагать"}
# These gerunds have become prepositions or adverbs.
_FROZEN_GERUNDS = {
    "судя",
    "начиная",
    "смотря",
    "исходя",
    "считая",
    "включая",
    "исключая",
    "говоря",
    "молча",
    "шутя",
    "кончая",
}
_FROZEN_GERUNDS |= {
    "стоя",
    "сидя",
    "лежа",
    "погодя",
    "будучи",
    "спустя",
    "благодаря",
    "учитывая",
    "имея",
    "зная",
    "желая",
}


def _agreement(word: Word) -> frozenset[str]:
    return word.grammemes & (NUMBERS if word.has("plur") else NUMBERS | GENDERS)


def _stands_alone(verb: Word) -> bool:
    """Whether no second verb or participle is coordinated with this one, in its clause or in the next."""
    clause = verb.clause()
    end = clause[-1].after
    if any(word is not verb and word.pos in ("VERB", "PRTF", "GRND", "PRTS", "ADJS") for word in clause):
        return False
    return not any(word.form in (*CONDITIONAL, "было") for word in clause) and end.form in (
        ".",
        ";",
        "!",
        "?",
        "…",
        ",",
    )


def _continues_after(verb: Word, parts_of_speech: Sequence[str]) -> bool:
    later = list(verb.clause()[-1].following())
    return any(word.pos in parts_of_speech or word.lemma == "который" for word in later)


@RULES.at("который", "которая", "которое", "которые")
def relative_clause_to_participle(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    noun, clause = pronoun.before.before, pronoun.clause()
    verb = next((word for word in clause[1:4] if is_finite(word)), None)
    if not verb or pronoun.before.form != "," or noun.pos != "NOUN" or not noun.sure or noun.is_name:
        return
    if sentence.in_dialogue or context.register.informal or verb.has("futr") or verb.lemma in _NO_PARTICIPLE:
        return
    others = [word for word in clause[1:] if word.pos in ("NOUN", "NPRO")]
    if any(word.relation.startswith("nsubj") or case_of(word.readings[0]) == "nomn" for word in others):
        return
    has_object = any(word.relation == "obj" and word.index > verb.index for word in others)
    if (verb.has("tran") and not has_object) or verb.has("1per") or verb.has("2per") or len(clause) < 3:
        return
    ending = {"который": "masc", "которая": "femn", "которое": "neut", "которые": "plur"}[pronoun.form]
    # A noun that hangs on another may not be the one that «который» means.
    rivals = [word for word in noun.clause() if word is not noun and word.pos == "NOUN" and ending in _agreement(word)]
    if ending not in _agreement(noun) or rivals or not _stands_alone(verb) or verb.has("plur") != (ending == "plur"):
        return
    if len({(case_of(one), *one.grammemes & NUMBERS) for one in noun.readings}) > 1 or noun.dependents("nummod"):
        return
    next_clause = clause[-1].after.after.clause() if clause[-1].after.form == "," else []
    if next_clause and (
        case_of(noun.readings[0]) != "nomn" or next_clause[0].form in COORDINATORS or has_predicate(noun.preceding())
    ):
        return
    tense = "past" if verb.has("past") else "pres"
    wanted = {"PRTF", "actv", tense, case_of(noun.readings[0]), *_agreement(noun), *noun.grammemes & ANIMACY}
    form = context.inflector.inflect(verb.lemma, wanted)
    if form and context.attested(form.word):
        yield Proposal([delete(pronoun, pronoun), replace(verb, verb, form.word)], 1.0, (noun,))


@RULES.at("PRTF")
def participle_to_relative_clause(participle: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    clause = participle.clause()
    start = clause[0]
    noun = start.before.before
    opens = start is participle or (start.after is participle and (start.pos == "ADVB" or start.form == "не"))
    if not (opens and participle.has("actv") and participle.sure and start.before.form == "," and len(clause) >= 3):
        return
    if noun.pos != "NOUN" or participle.lemma in _NO_PARTICIPLE or any(w.lemma == "который" for w in sentence.words):
        return
    reading = next((one for one in participle.readings for other in noun.readings if agree(one, other)), None)
    modifies_next = any(w.pos == "NOUN" and reading and agree(reading, w.readings[0]) for w in clause)
    if not reading or modifies_next or not _stands_alone(participle) or _continues_after(participle, ["PRTF"]):
        return
    if any(word.form in COORDINATORS for word in clause) or clause[-1].after.after.pos == "ADJF":
        return
    agreement = _agreement(noun)
    # A present participle beside a past verb tells of the past.
    past = "past" in reading.grammemes
    if not past and any(word.has("VERB", "past") for word in sentence.words):
        return
    verb = context.inflector.inflect(
        participle.lemma, {"VERB", "past", *agreement} if past else {"VERB", "pres", "3per", *agreement & NUMBERS}
    )
    pronoun = context.inflector.inflect("который", {"nomn", *agreement})
    if verb and pronoun and context.attested(verb.word):
        yield Proposal([insert_before(start, pronoun.word), replace(participle, participle, verb.word)], 1.0, (noun,))


def _finite_like(gerund: Word, verb: Word, context: Context) -> str | None:
    usable = gerund.sure and gerund.form not in _FROZEN_GERUNDS and gerund.has("perf") == verb.has("perf")
    form = context.inflector.like(gerund.lemma, verb.readings) if usable and verb.has("indc") else None
    return form.word if form and context.attested(form.word) else None


@RULES.at("GRND")
def opening_gerund_to_verb(gerund: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Закрыв дверь, он ушел» becomes «Он закрыл дверь и ушел»."""
    if gerund is not sentence.first or not gerund.has("perf") or not _stands_alone(gerund):
        return
    comma = gerund.clause()[-1].after
    subject = comma.after
    if comma.form != "," or not (subject.is_subject_pronoun or subject.is_name) or subject.after.is_name:
        return
    main = subject.clause()
    verb = next((word for word in main[1:3] if is_finite(word)), None)
    if (
        not verb
        or not agrees_as_subject(subject, verb)
        or any(word.form in (*NEGATIONS, *CONDITIONAL) for word in main)
    ):
        return
    if verb is not subject.after and subject.after.pos != "ADVB":
        return
    if form := _finite_like(gerund, verb, context):
        link = "," if any(word.form == "и" for word in main) and sum(map(is_finite, main)) > 1 else " и"
        yield Proposal(
            [replace(gerund, gerund, f"{capitalised(subject.text)} {form}"), replace(comma, subject, link)], 1.0
        )


@RULES.at("GRND")
def closing_gerund_to_verb(gerund: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он сидел, глядя в окно» becomes «Он сидел и глядел в окно»."""
    clause = gerund.clause()
    comma = clause[0].before
    if comma.form != "," or clause[0] is not gerund or clause[-1].after.form != "." or not gerund.has("impf"):
        return
    main = comma.before.clause()
    verbs = [word for word in main if word.pos in ("VERB", "INFN", "GRND", "PRTF")]
    blocked = {*NEGATIONS, *CONDITIONAL, "и"}
    if len(verbs) != 1 or not is_finite(verbs[0]) or verbs[0].lemma == "быть" or not _stands_alone(gerund):
        return
    if any(word.form in blocked for word in (*main, *clause)) or has_subordinator(main) or sentence.tags:
        return
    if form := _finite_like(gerund, verbs[0], context):
        yield Proposal([replace(comma, gerund, f" и {form}")], 1.2, (verbs[0],))


@RULES.at("VERB")
def first_verb_to_gerund(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он закрыл дверь и ушел» becomes «Закрыв дверь, он ушел»."""
    subject, clause = verb.before, verb.clause()
    if subject is not sentence.first or not (subject.is_subject_pronoun or subject.is_name):
        return
    verbs = [word for word in clause if word.pos in ("VERB", "INFN", "GRND", "PRTF")]
    links = [word for word in clause if word.form == "и"]
    if len(verbs) < 2 or len(links) != 1 or not 0 < verbs[1].index - links[0].index <= 2 or verbs[0] is not verb:
        return
    if not all(is_finite(one) and one.has("perf", "past") and agrees_as_subject(subject, one) for one in verbs[:2]):
        return
    between = links[0].after
    if sentence.in_dialogue or context.register.informal or (between is not verbs[1] and between.pos != "ADVB"):
        return
    if any(word.form in (*NEGATIONS, *CONDITIONAL, "было") or word.relation == "nsubj" for word in clause[1:]):
        return
    form = context.inflector.inflect(verb.lemma, {"GRND", "past"})
    if form and verb.lemma not in _NO_PARTICIPLE and context.attested(form.word):
        comma = replace(links[0], links[0], f", {inside_sentence(subject)}")._replace(start=links[0].before.end)
        yield Proposal([replace(subject, verb, capitalised(form.word)), comma], 1.1, (verbs[1],))


@RULES.at("и")
def second_verb_to_gerund(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он сидел и слушал музыку» becomes «Он сидел, слушая музыку»."""
    clause, second = link.clause(), link.after
    verbs = [word for word in clause if word.pos in ("VERB", "INFN", "GRND", "PRTF")]
    if len(verbs) != 2 or verbs[1] is not second or verbs[0].lemma not in _POSTURES or clause[-1].after.form != ".":
        return
    same_form = form_of(verbs[0].readings[0]) == form_of(second.readings[0])
    if not (same_form and is_finite(second) and second.has("impf", "indc")) or second.dependents("nsubj"):
        return
    form = context.inflector.inflect(second.lemma, {"GRND", "pres"})
    if form and context.usage.form(form.word) >= 20 and form.word not in _FROZEN_GERUNDS and second is not clause[-1]:
        if not any(word.form in (*NEGATIONS, *CONDITIONAL) for word in clause) and not sentence.in_dialogue:
            yield Proposal([replace(link, second, f", {form.word}")._replace(start=link.before.end)], 1.0, (verbs[0],))
