"""Trades a participle for a relative clause, and back."""

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    ANIMACY,
    CONDITIONAL,
    COORDINATORS,
    GENDERS,
    Context,
    Proposal,
    Proposals,
    Rules,
    Sentence,
    Word,
    agree,
    case_of,
    delete,
    has_predicate,
    insert_before,
    is_finite,
    is_subordinate,
    replace,
    word_set,
)

RULES = Rules(families.PARTICIPLES)

_NO_PARTICIPLE = word_set("быть мочь смочь стать хотеть бывать значить следовать")
_ENDINGS = {"который": "masc", "которая": "femn", "которое": "neut", "которые": "plur"}
_COPULAS = {"masc": "был", "femn": "была", "neut": "было", "plur": "были"}
_CLOSING = (".", ";", "!", "?", "…", ":")


def _gender_or_plural(word: Word) -> str:
    return "plur" if word.has("plur") else min(word.grammemes & GENDERS, default="")


def _agreement(ending: str) -> set[str]:
    return {ending} if ending == "plur" else {ending, "sing"}


def _is_sole_attribute(verb: Word, noun: Word) -> bool:
    """Whether no second verb or attribute goes with this one, in its clause or in a later reading."""
    clause = verb.clause()
    rivals = (word for word in clause if word is not verb and word.lemma != "быть")
    if any(word.pos in ("VERB", "PRTF", "GRND", "PRTS", "ADJS") or word.form in CONDITIONAL for word in rivals):
        return False
    end = clause[-1].after
    if end.form != "," or end.after.is_mark:
        return end.form in _CLOSING
    later = end.after.clause()
    if any(word.pos == "PRTF" or word.lemma == "который" for word in end.following()) or later[0].pos == "ADJF":
        return False
    if has_predicate(noun.clause()):
        # A verb after the comma could then be either clause's.
        return any(word.is_subject_pronoun for word in later[:2]) and later[0].form not in COORDINATORS
    return has_predicate(later) and later[0].form not in COORDINATORS and not is_subordinate(later)


def _antecedent(pronoun: Word) -> Word | None:
    """The noun before «который», where no other noun could be meant."""
    noun, ending = pronoun.before.before, _ENDINGS[pronoun.form]
    if pronoun.before.form != "," or noun.pos != "NOUN" or not noun.sure or _gender_or_plural(noun) != ending:
        return None
    clause = noun.clause()
    verb = max((word.index for word in clause if word.pos in ("VERB", "INFN", "GRND")), default=-1)
    near = [word for word in clause[:-1] if word.index > verb]
    if any(word.pos in ("NUMR", "NUMB") or word.lemma in ("тот", "такой", "один") or word.form == "и" for word in near):
        return None
    return None if any(word.pos == "NOUN" and _gender_or_plural(word) == ending for word in near) else noun


def _participle_for(noun: Word, lemma: str, kind: set[str], context: Context) -> str | None:
    """The one form that fits whatever case the noun may be in."""
    ending = _gender_or_plural(noun)
    wanted = {"PRTF", *kind, *_agreement(ending), *noun.grammemes & ANIMACY}
    cases = {case_of(reading) for reading in noun.readings if ("plur" in reading.grammemes) == (ending == "plur")}
    forms = [context.inflector.inflect(lemma, {*wanted, case}) for case in cases]
    form = forms[0] if len({form and form.word for form in forms}) == 1 else None
    usual = context.inflector.inflect(lemma, {"PRTF", *kind, "nomn", "masc", "sing"})
    return form.word if form and any(shape and context.attested(shape.word) for shape in (form, usual)) else None


@RULES.at(*_ENDINGS)
def relative_clause_to_participle(pronoun: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Женщина, которая сидела у окна» becomes «женщина, сидевшая у окна»."""
    noun, clause = _antecedent(pronoun), pronoun.clause()
    verb = next((word for word in clause[1:7] if is_finite(word)), None)
    if not noun or not verb or len(clause) < 3 or not _is_sole_attribute(verb, noun) or is_subordinate(clause[1:]):
        return
    if verb.has("futr") or verb.lemma in _NO_PARTICIPLE or verb.has("1per") or verb.has("2per"):
        return
    others = [word for word in clause[1:] if word.pos in ("NOUN", "NPRO") or word.form in ("все", "это")]
    if any(word.relation.startswith("nsubj") or word.has("nomn") or word.is_subject_pronoun for word in others):
        return
    ending = _ENDINGS[pronoun.form]
    # In «доход, который принес завод» the seeming object is the subject.
    shape = {"plur"} if ending == "plur" else _agreement(ending) if verb.has("past") else {"sing"}
    objects = [word for word in others if word.relation == "obj"]
    unmarked = any(word.has("inan", *shape) and not word.form.endswith(("у", "ю")) for word in objects)
    has_object = ending == "femn" or noun.has("anim") or (bool(objects) and not unmarked)
    if (verb.has("tran") and not has_object) or verb.has("plur") != (ending == "plur"):
        return
    if (verb.has("past", "sing") and not verb.has(ending)) or any(word.lemma in ("сам", "весь") for word in clause):
        return
    # «О ремонте, наконец начинающемся» is left hanging.
    if verb is clause[-1] and not verb.has("past"):
        return
    # «Проведший» and «принесший» are stilted.
    if verb.has("past") and verb.lemma.endswith(("сти", "зти", "чь", "честь")):
        return
    if form := _participle_for(noun, verb.lemma, {"actv", "past" if verb.has("past") else "pres"}, context):
        yield Proposal(
            [delete(pronoun, pronoun), replace(verb, verb, form)], 1.6 if sentence.in_dialogue else 1.0, (noun,)
        )


def _noun_before_phrase(participle: Word) -> Word | None:
    """The noun that a participle's phrase follows after a comma, as its only such attribute."""
    clause = participle.clause()
    start, noun = clause[0], clause[0].before.before
    opens = all(word.pos == "ADVB" or word.form == "не" for word in clause[: clause.index(participle)])
    if not (opens and participle.sure and start.before.form == "," and noun.pos == "NOUN" and len(clause) >= 2):
        return None
    fitting = [reading for reading in participle.readings if any(agree(reading, other) for other in noun.readings)]
    modifies_next = any(
        word.pos == "NOUN" and agree(reading, word.readings[0]) for word in clause for reading in fitting
    )
    hangs = any(word.form in COORDINATORS and word.after.pos != "NOUN" for word in clause) or clause[-1] is participle
    counted = any(word.pos in ("NUMR", "NUMB") for word in noun.clause()[-4:])
    return (
        noun if fitting and not (modifies_next or hangs or counted) and _is_sole_attribute(participle, noun) else None
    )


@RULES.at("PRTF", modern=True)
def participle_to_relative_clause(participle: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Женщина, сидевшая у окна» becomes «женщина, которая сидела у окна»."""
    noun = _noun_before_phrase(participle)
    if not noun or participle.lemma in _NO_PARTICIPLE or any(word.lemma == "который" for word in sentence.words):
        return
    ending, start = _gender_or_plural(noun), participle.clause()[0]
    # In «вещи сестры, лежавшие на полу» the nearest noun only looks plural.
    if not any(ending in reading.grammemes for reading in participle.readings):
        return
    pronoun = next(form for form, its_ending in _ENDINGS.items() if its_ending == ending)
    told_in_past = any(word.has("VERB", "past") for word in sentence.words)
    copula = ""
    if participle.has("pssv"):
        if not context.register.dated:
            return
        # «Который» points to the nearest noun, and a participle of state is too close to an adjective.
        rival = any(word.pos == "NOUN" and _gender_or_plural(word) == ending for word in noun.clause()[-3:-1])
        of_state = participle.after.has("ablt") and not participle.after.has("anim") and not participle.after.is_name
        if of_state or not participle.has("perf") or start is not participle or rival or not told_in_past:
            return
        wanted, copula = {"PRTS", *_agreement(ending)}, f"{_COPULAS[ending]} "
    elif participle.has("past"):
        wanted = {"VERB", "past", *_agreement(ending)}
    elif told_in_past:
        # A present participle beside a past verb may tell of the past or of what always holds.
        return
    else:
        wanted = {"VERB", "pres", "3per", "plur" if ending == "plur" else "sing"}
    verb = context.inflector.inflect(participle.lemma, wanted)
    if verb and context.attested(verb.word):
        patches = [insert_before(start, pronoun), replace(participle, participle, copula + verb.word)]
        yield Proposal(patches, 1.4 if copula else 1.0, (noun,))
