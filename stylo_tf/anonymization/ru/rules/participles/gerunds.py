"""Trades a gerund for a finite verb, and back."""

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    CONDITIONAL,
    EDGE,
    FROZEN_GERUNDS,
    NEGATIONS,
    Context,
    Phrase,
    Proposal,
    Proposals,
    Rules,
    Sentence,
    Word,
    capitalised,
    finite_verbs,
    form_of,
    has_form,
    in_dialogue,
    is_finite,
    is_full_verb,
    is_subject,
    is_subordinate,
    is_true_gerund,
    nominal_at,
    not_opening,
    only_verb,
    quote,
    reads,
    replace,
    replace_mark,
    word_set,
)

RULES = Rules(families.PARTICIPLES)

# These only start a movement, which a past gerund would put before the next event.
_SETTING_OFF = word_set("пойти поехать побежать повести понести повезти полететь поплыть помчаться потащить погнать")
_QUALIFYING = NEGATIONS | CONDITIONAL | word_set("было ли только лишь уже еще")


def _sole_event(words: list[Word]) -> Word:
    """The only verb among these words, if it tells without reserve of something done; or `EDGE`."""
    verb = only_verb(words)
    return verb if verb.has("perf") and not has_form(words, *_QUALIFYING) and not is_subordinate(words) else EDGE


def _next_event(first: Word) -> Word:
    """The verb at this word, or past an adverb or a pronoun; or `EDGE`."""
    verb = first.after if first.pos in ("ADVB", "NPRO") and not first.is_subject_pronoun else first
    return verb if is_full_verb(verb) and verb.has("perf") and not has_form(verb.clause(), *_QUALIFYING) else EDGE


def _person_at(first: Word) -> Phrase | None:
    subject = nominal_at(first)
    return subject if subject and subject.size <= 3 and (first.is_subject_pronoun or subject.head.has("anim")) else None


def _as_finite(gerund: Word, verb: Word, context: Context) -> str | None:
    """A gerund that opens its phrase, in the form of the verb that follows."""
    plain = is_true_gerund(gerund) and _sole_event(gerund.clause()) is gerund and verb.has("indc")
    form = context.inflector.like(gerund.lemma, verb.readings) if plain else None
    return form.word if form and context.attested(form.word) else None


def _and_before(verb: Word) -> str:
    """A comma, where «и» is still to come before a later verb."""
    clause = verb.clause()
    goes_on = clause[-1].after.form == "," and is_finite(clause[-1].after.after)
    return "," if goes_on or has_form(clause[clause.index(verb) :], "и") else " и"


@RULES.at("GRND", unless=[not_opening])
def opening_gerund_to_verb(gerund: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Закрыв дверь, он ушел» becomes «Он закрыл дверь и ушел»."""
    comma = gerund.clause()[-1].after
    subject = _person_at(comma.after) if comma.form == "," else None
    verb = subject and _next_event(subject.last.after)
    if subject and verb and is_subject(subject, verb) and (form := _as_finite(gerund, verb, context)):
        opening = capitalised(f"{context.passage.between(subject.first, subject.last)} {form}")
        yield Proposal(
            [replace(gerund, gerund, opening), replace(comma, subject.last, _and_before(verb))], 1.0, (verb,)
        )


@RULES.at("GRND")
def inner_gerund_to_verb(gerund: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Встал и, взяв шляпу, вышел» becomes «встал, взял шляпу и вышел»."""
    link, comma = gerund.before.before, gerund.clause()[-1].after
    if not reads(link, "и ,") or link.before.is_mark or comma.form != ",":
        return
    earlier, verb = finite_verbs(link.clause()), _next_event(comma.after)
    if earlier and earlier[-1].has("perf") and verb and form_of(earlier[-1].readings[0]) == form_of(verb.readings[0]):
        if form := _as_finite(gerund, verb, context):
            opening = replace(link, gerund, f", {form}")._replace(start=link.before.end)
            yield Proposal([opening, replace_mark(comma, _and_before(verb))], 1.0, (verb,))


@RULES.at("VERB", unless=[in_dialogue])
def first_verb_to_gerund(verb: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Он закрыл дверь и ушел» becomes «Закрыв дверь, он ушел» or «Он, закрыв дверь, ушел»."""
    subject = _person_at(sentence.first) if verb.has("perf", "past") and verb.lemma not in _SETTING_OFF else None
    if not subject or subject.last.after is not verb or not is_subject(subject, verb):
        return
    clause = verb.clause()[subject.size :]
    link = next((word for word in clause if word.form == "и"), clause[-1].after)
    phrase, second = clause[: link.index - verb.index], _next_event(link.after)
    if link.form not in ("и", ",") or link.after.form in ("потом", "затем") or _sole_event(phrase) is not verb:
        return
    rest = [word for word in second.clause() if word.index > link.index]
    if (
        not second.has("past")
        or not is_subject(subject, second)
        or any(word.relation == "nsubj" for word in phrase + rest)
    ):
        return
    # «Взял и ушел» has no object of its own, and «хотел» or «начал» leads no separate action.
    if any(word.pos == "INFN" for word in phrase) or (verb.has("tran") and len(phrase) == 1):
        return
    form = context.inflector.inflect(verb.lemma, {"GRND", "past"})
    if form and form.word not in FROZEN_GERUNDS and not form.word.endswith("ши") and context.attested(form.word):
        moved = replace_mark(link, f", {quote(context.passage, subject.first, subject.last)}")
        yield Proposal([replace(subject.first, verb, capitalised(form.word)), moved], 1.1, (second,))
        if len(phrase) > 1:
            yield Proposal([replace_mark(verb, f", {form.word}"), replace_mark(link, ",")], 1.5, (second,))
