"""Trades participles for relative clauses and back, and moves them across their nouns."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Patch, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.syntax.borders import is_subordinate
from stylo_tf.anonymization.ru.syntax.clauses import CONDITIONAL, COORDINATORS, has_predicate, is_finite
from stylo_tf.anonymization.ru.syntax.disambiguation import attributes_of
from stylo_tf.anonymization.ru.syntax.grammar import ANIMACY, GENDERS, agree, case_of, preposition_before
from stylo_tf.anonymization.ru.syntax.phrases import noun_phrase, prepositional_phrase
from stylo_tf.anonymization.ru.syntax.seams import delete, insert_before, replace

RULES = Rules(families.PARTICIPLES)

_NO_PARTICIPLE = word_set("быть мочь смочь стать хотеть бывать значить следовать")
_ENDINGS = {"который": "masc", "которая": "femn", "которое": "neut", "которые": "plur"}
_COPULAS = {"masc": "был", "femn": "была", "neut": "было", "plur": "были"}
_CLOSING = (".", ";", "!", "?", "…", ":")
_PLACED = word_set("стоять лежать висеть сидеть жить расти служить приходить приехать идти течь")


def _gender_or_plural(word: Word) -> str:
    return "plur" if word.has("plur") else min(word.grammemes & GENDERS, default="")


def _agreement(ending: str) -> set[str]:
    return {ending} if ending == "plur" else {ending, "sing"}


def _stands_alone(verb: Word, noun: Word) -> bool:
    """Whether no second verb or attribute goes with this one, in its clause or in a later one."""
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
    cases = {case_of(one) for one in noun.readings if ("plur" in one.grammemes) == (ending == "plur")}
    forms = [context.inflector.inflect(lemma, {*wanted, case}) for case in cases]
    form = forms[0] if len({one and one.word for one in forms}) == 1 else None
    usual = context.inflector.inflect(lemma, {"PRTF", *kind, "nomn", "masc", "sing"})
    return form.word if form and any(one and context.attested(one.word) for one in (form, usual)) else None


@RULES.at(*_ENDINGS)
def relative_clause_to_participle(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    noun, clause = _antecedent(pronoun), pronoun.clause()
    verb = next((word for word in clause[1:7] if is_finite(word)), None)
    if not noun or not verb or len(clause) < 3 or not _stands_alone(verb, noun) or is_subordinate(clause[1:]):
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
        spoken = sentence.in_dialogue or context.register.informal
        yield Proposal([delete(pronoun, pronoun), replace(verb, verb, form)], 1.6 if spoken else 1.0, (noun,))


@RULES.at(*_ENDINGS)
def passive_clause_to_participle(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Дом, который был построен дедом» becomes «дом, построенный дедом»."""
    noun = _antecedent(pronoun)
    short = pronoun.after.after if pronoun.after.form == _COPULAS[_ENDINGS[pronoun.form]] else pronoun.after
    if noun and short.has("PRTS", "perf") and short.sure and not short.after.is_mark and _stands_alone(short, noun):
        if form := _participle_for(noun, short.lemma, {"pssv", "past"}, context):
            yield Proposal([replace(pronoun, short, form)], 0.9, (noun,))


@RULES.at(*_ENDINGS)
def relative_pronoun_to_that(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Шкаф, что стоял в углу»: in older prose, where the clause cannot pass for reported speech."""
    noun, clause = pronoun.before.before, pronoun.clause()
    verb = next((word for word in clause[1:5] if is_finite(word)), None)
    if context.register.dated and verb and pronoun.before.form == "," and noun.pos == "NOUN":
        pointed_at = any(word.lemma == "тот" for word in attributes_of(noun))
        if verb.has("intr") and (pointed_at or verb.lemma in _PLACED) and not sentence.has_any({"что", "так"}):
            if _gender_or_plural(noun) == _ENDINGS[pronoun.form] and not any(w.relation == "nsubj" for w in clause[1:]):
                yield Proposal([replace(pronoun, pronoun, "что")], 1.3)


def _noun_before_phrase(participle: Word) -> Word | None:
    """The noun that a participle's phrase follows after a comma, as its only such attribute."""
    clause = participle.clause()
    start, noun = clause[0], clause[0].before.before
    opens = all(word.pos == "ADVB" or word.form == "не" for word in clause[: clause.index(participle)])
    if not (opens and participle.sure and start.before.form == "," and noun.pos == "NOUN" and len(clause) >= 2):
        return None
    fitting = [one for one in participle.readings if any(agree(one, other) for other in noun.readings)]
    modifies_next = any(word.pos == "NOUN" and agree(one, word.readings[0]) for word in clause for one in fitting)
    hangs = any(word.form in COORDINATORS and word.after.pos != "NOUN" for word in clause) or clause[-1] is participle
    counted = any(word.pos in ("NUMR", "NUMB") for word in noun.clause()[-4:])
    return noun if fitting and not (modifies_next or hangs or counted) and _stands_alone(participle, noun) else None


@RULES.at("PRTF")
def participle_to_relative_clause(participle: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    noun = _noun_before_phrase(participle)
    if not noun or participle.lemma in _NO_PARTICIPLE or any(word.lemma == "который" for word in sentence.words):
        return
    ending, start = _gender_or_plural(noun), participle.clause()[0]
    # In «вещи сестры, лежавшие на полу» the nearest noun only looks plural.
    if not any(ending in one.grammemes for one in participle.readings):
        return
    pronoun = next(form for form, its_ending in _ENDINGS.items() if its_ending == ending)
    told_in_past = any(word.has("VERB", "past") for word in sentence.words)
    copula = ""
    if participle.has("pssv"):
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


def _complement_end(participle: Word) -> Word | None:
    """The last word of the one short phrase that a participle governs."""
    first = participle.after
    if first.pos == "NPRO" and not first.is_subject_pronoun:
        return first
    if first.pos == "PREP" and first.after.pos == "NPRO":
        return first.after
    found = prepositional_phrase(first) or noun_phrase(first)
    return found[0] if found and found[0].index - participle.index <= 3 else None


def _keeps_preposition(before: Word, word: Word) -> bool:
    return before.pos != "PREP" or preposition_before(before.form, word.form) == before.form


@RULES.at("PRTF")
def participle_before_noun(participle: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Увидел женщину, сидевшую у окна» becomes «увидел сидевшую у окна женщину»."""
    noun, last = _noun_before_phrase(participle), _complement_end(participle)
    if not noun or not last or not last.after.is_mark or noun.is_name or participle.before.form != ",":
        return
    first = (noun, *attributes_of(noun))[-1]
    if sentence.in_dialogue or first.has("Apro") or noun.index - first.index > 1 or first.text[0].isupper():
        return
    if first.before.pos not in ("VERB", "PREP", "INFN", "GRND") or not _keeps_preposition(first.before, participle):
        return
    # The comma that closes the phrase may be needed by what follows.
    if last.after.form in _CLOSING or not has_predicate(noun.clause()):
        end = last.after if last.after.form == "," else last
        if end is last or (is_finite(end.after) and noun.clause()[0] is sentence.first):
            gone = Patch(noun.end, end.end, "", noun.index + 1, end.index + 1)
            yield Proposal([insert_before(first, context.passage.between(participle, last)), gone], 1.2, (noun,))


@RULES.at("PRTF")
def participle_after_noun(participle: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Увидел сидевшую у окна женщину» becomes «увидел женщину, сидевшую у окна»."""
    last, before = _complement_end(participle), participle.before
    if not last or not participle.sure or before.pos not in ("VERB", "PREP", "INFN", "GRND"):
        return
    if last is participle.after and last.pos == "NPRO":
        return
    found = noun_phrase(last.after)
    if not found or found[0].after.form not in (".", ";", "!", "…") or not _keeps_preposition(before, last.after):
        return
    noun = found[0]
    agrees = [any(agree(one, other) for one in participle.readings for other in word.readings) for word in (noun, last)]
    if agrees == [True, False] and participle.head is noun and not noun.is_name:
        moved = Patch(
            noun.end, noun.end, f", {context.passage.between(participle, last)}", noun.index + 1, noun.index + 1
        )
        yield Proposal([delete(participle, last), moved], 1.1, (noun,))
