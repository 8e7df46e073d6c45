"""Drops and adds the conjunction or particle that only ties a sentence to the one before."""

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    CONDITIONAL,
    CONTRASTS,
    COORDINATORS,
    ELLIPSIS,
    ENCLITICS,
    Context,
    Proposal,
    Proposals,
    Rules,
    Sentence,
    Word,
    delete,
    drop,
    finite_verbs,
    has_form,
    has_own_subject,
    has_predicate,
    in_question,
    insert_before,
    is_finite,
    not_opening,
    outside_dialogue,
    reads,
    sparingly,
    verb_after,
    word_class,
    word_set,
)

RULES = Rules(families.OPTIONAL_WORDS)

_ASKING = word_class("question_words")
_OPENING_WORDS = COORDINATORS | CONTRASTS | word_set("ну вот так впрочем")
# After «и» these read "also", "even" or "as it is".
_BOUND_TO_AND = word_set(
    "так то тут здесь там теперь сейчас без еще раньше прежде тогда ныне сегодня впрямь все вообще"
)
_FREE_AFTER_AND = word_set(
    "когда если вдруг опять снова только лишь чем поэтому хотя хоть пока пусть даже потом затем никто ничего никогда"
)
_BOUND_TO_BUT = word_set("то не ну еще также именно как что вдруг потому может тут там и вот если так все пока")
_LATER = word_set("потом затем наутро вскоре вечером утром ночью теперь когда завтра недавно однажды")
_FURTHER = word_set(
    "вдруг снова опять поэтому никто тотчас сразу наконец долго всегда никогда казалось именно если когда хотя даже "
    "лишь едва действительно пусть невольно часто ничто нигде оттого потому"
)
_COAXING = word_set(
    "прощай прощайте ладно хорошо пойдем пойдемте идем поедем давай давайте ступай ступайте иди идите полно полноте "
    "довольно рассказывай рассказывайте говори говорите садись садитесь конечно значит тогда"
)


def _and_is_free(after: Word, sentence: Sentence, context: Context) -> bool:
    """Whether the «и» before this word is a mere link, and not "too", "even" or "both"."""
    clause, previous = after.clause()[1:], context.previous(sentence)
    if after.is_subject_pronoun:
        third = after.has("3per") and not sentence.in_dialogue
        return has_own_subject(clause) and (third or bool(previous and previous.has_any({after.form})))
    if after.form in _FREE_AFTER_AND:
        return True
    if after.form in _ASKING or after.lemma == "какой":
        return sentence.words[-1].form in ("?", "!") and len(clause) >= 3
    if after.pos in ("NOUN", "PREP", "ADJF", "NPRO"):
        # In a told story; a speaker more often means "too".
        told = not sentence.in_dialogue and any(word.has("VERB", "past") and word.lemma != "быть" for word in clause)
        return told and after.lemma not in ("у", "для", "по", "сам") and not has_form(clause, "и", "не")
    verb = verb_after(after.before)
    # «И пошли они» keeps its order only with the «и».
    acts = is_finite(verb) and not verb.dependents("nsubj") and len(clause) >= 3 and not verb.after.is_subject_pronoun
    return acts or (after.pos == "ADVB" and has_predicate(clause))


@RULES.at("и", unless=[not_opening])
def drop_opening_and(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«И он пошел домой»."""
    after, clause = word.after, word.clause()
    if sentence.has_any({"тоже", "также"}) or after.after.form in ("же", "ж", "ли"):
        return
    if after.form == "," and after.after.text.islower():
        yield Proposal([delete(word, after)], 1.0)
    # «И потом, …» means "besides".
    if after.is_mark or after.form in ENCLITICS | _BOUND_TO_AND or reads(after, "потом ,"):
        return
    listing = reads(clause[-1].after, ", и") and not (has_own_subject(clause) and after.pos != "NOUN")
    if not listing and sum(other.form == "и" for other in clause) <= 2 and _and_is_free(after, sentence, context):
        yield drop(word, 1.0)


@RULES.at("а", unless=[not_opening])
def drop_opening_but(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«А где ты живешь?»"""
    after, clause = word.after, word.clause()
    leaned_on = after.after.form in ("ли", "ль") or (after.pos == "VERB" and after.after.form in ("же", "ж"))
    if after.is_mark or leaned_on or after.form in ENCLITICS | _BOUND_TO_BUT:
        return
    if sentence.is_question:
        if after.form in _ASKING or (has_predicate(clause) and len(clause) >= 4):
            yield drop(word, 1.0)
    elif len(clause) >= 4 and (
        has_own_subject(clause) or after.form in ("когда", "потом", "затем") or after.has("impr")
    ):
        yield drop(word, 1.3)


@RULES.at("ну", unless=[not_opening])
def drop_opening_filler(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Ну, мы поедем завтра»."""
    first = word.after.after
    if word.after.form == "," and not first.is_mark and first.form not in word_set("и да уж что как же ну его"):
        if (len(first.clause()) >= 3 and has_predicate(first.clause())) or first.has("impr"):
            yield Proposal([delete(word, word.after)], 1.0)


def _is_plain_sequel(sentence: Sentence, context: Context) -> bool:
    """A statement that follows one which has no opener of its own."""
    previous, following = context.previous(sentence), sentence.following
    if not previous or previous.words[-1].form not in (".", ELLIPSIS) or previous.is_question:
        return False
    return previous.first.form not in _OPENING_WORDS and not (following and following.first.form == "и")


@RULES.at(*_LATER, unless=[not_opening, in_question])
def add_opening_but(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«А потом», «А наутро»."""
    if _is_plain_sequel(sentence, context) and not sentence.has_any({"а", "же", "но", *CONDITIONAL}):
        yield Proposal([insert_before(word, "а")], 1.3)


@RULES.at(*_FURTHER, unless=[not_opening, in_question])
def add_opening_and(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«И вдруг», «И вот наконец»."""
    clause = word.clause()
    if _is_plain_sequel(sentence, context) and not has_form(clause[1:5], "и", "же", "тоже", "также", "ведь"):
        yield Proposal([insert_before(word, "и")], 1.3)
        if word.form == "наконец" and any(verb.has("past") for verb in finite_verbs(clause)):
            yield sparingly(insert_before(word, "и вот"), 1.4)


@RULES.at(*_ASKING, "разве", unless=[not_opening, outside_dialogue])
def add_opener_to_question(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«А где он?», «Да где же он?», «Да разве можно?»"""
    clause = word.clause()
    if len(clause) < 3 or clause[-1].after.form != "?" or word.form == "как":
        return
    pressing = word.after.form in ("же", "ж")
    if (pressing or word.form in ("разве", "неужели")) and not sentence.has_any({"да", "так"}):
        yield sparingly(insert_before(word, "да"), 1.4)
        if pressing and sentence.opens_paragraph:
            yield sparingly(insert_before(word, "так"), 1.5)
    exclaims = word.form == "что" and (not has_predicate(clause) or word.after.form in ("это", "за", "так", "же", "ж"))
    if word.form != "неужели" and not exclaims and not sentence.has_any({"а", "ведь", "ли", "бы"}):
        yield Proposal([insert_before(word, "а")], 1.3, most_per_word=0.004)


@RULES.at(*_COAXING, unless=[not_opening, outside_dialogue])
def add_opening_filler(word: Word, sentence: Sentence, context: Context) -> Proposals:
    """«Ну, прощай»."""
    if sentence.opens_paragraph and not sentence.has_any({"ну"}):
        if word.has("impr") or (word.after.is_mark and word.after.form != "?") or word.form in ("пойдем", "тогда"):
            yield sparingly(insert_before(word, "ну,"), 1.4)
