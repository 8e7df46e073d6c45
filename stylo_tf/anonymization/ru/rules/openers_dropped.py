"""Drops the conjunction or particle that only ties a sentence to the one before."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.small_words import (
    ASKING,
    CONCEDING,
    DATIVES,
    ends_in_question,
    opens,
    reads,
)
from stylo_tf.anonymization.ru.syntax.clauses import (
    CONDITIONAL,
    ENCLITICS,
    has_own_subject,
    has_predicate,
    is_finite,
    verb_after,
)
from stylo_tf.anonymization.ru.syntax.seams import delete, replace

RULES = Rules(families.OPTIONAL_WORDS)

# After «и» these read "also", "even" or "as it is".
_BOUND_TO_AND = word_set(
    "так то тут здесь там теперь сейчас без еще раньше прежде тогда ныне сегодня впрямь все вообще"
)
_FREE_AFTER_AND = word_set(
    "когда если вдруг опять снова только лишь чем поэтому хотя хоть пока пусть даже потом затем никто ничего никогда"
)
_BOUND_TO_BUT = word_set("то не ну еще также именно как что ведь вдруг потому может тут там и уж вот если так все пока")


def _same_subject(pronoun: Word, sentence: Sentence, context: Context) -> bool:
    """Whether the sentence before speaks of the same person, so that «и он» cannot mean "he too"."""
    previous = context.previous(sentence)
    return previous is not None and previous.has_any({pronoun.form})


def _and_is_free(after: Word, sentence: Sentence, context: Context) -> bool:
    """Whether the «и» before this word is a mere link, and not "too", "even" or "both"."""
    clause = after.clause()[1:]
    if after.is_subject_pronoun:
        third = after.form in ("он", "она", "они") and not sentence.in_dialogue
        return has_own_subject(clause) and (third or _same_subject(after, sentence, context))
    if after.form in ASKING or after.lemma == "какой":
        return sentence.words[-1].form in ("?", "!") and len(clause) >= 3
    if after.pos in ("NOUN", "PREP", "ADJF", "NPRO") and after.form not in _FREE_AFTER_AND:
        # In a told story; a speaker more often means "too".
        told = not sentence.in_dialogue and any(one.has("VERB", "past") and one.lemma != "быть" for one in clause)
        return (
            told and after.lemma not in ("у", "для", "по", "сам") and not any(one.form in ("и", "не") for one in clause)
        )
    verb = verb_after(after.before)
    # «И пошли они» keeps its order only with the «и».
    acts = is_finite(verb) and not verb.dependents("nsubj") and len(clause) >= 3 and not verb.after.is_subject_pronoun
    return after.form in _FREE_AFTER_AND or acts or (after.pos == "ADVB" and has_predicate(clause))


@RULES.at("и")
def drop_opening_and(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    after, clause = word.after, word.clause()
    if not opens(word, sentence) or sentence.has_any({"тоже", "также"}) or after.after.form in ("же", "ж", "ли"):
        return
    if after.form == "," and not after.after.is_mark and after.after.text.islower():
        yield Proposal([delete(word, after)], 1.0)
    if after.is_mark or after.form in ENCLITICS or after.form in _BOUND_TO_AND:
        return
    # «И потом, …» means "besides".
    if reads(after, "потом ,"):
        return
    listing = reads(clause[-1].after, ", и") and not (has_own_subject(clause) and after.pos != "NOUN")
    if not listing and sum(one.form == "и" for one in clause) <= 2 and _and_is_free(after, sentence, context):
        yield Proposal([delete(word, word)], 1.0)


@RULES.at("а")
def drop_opening_but(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    after, clause = word.after, word.clause()
    if (
        not opens(word, sentence)
        or after.is_mark
        or after.after.form in ("ли", "ль")
        or (after.pos == "VERB" and after.after.form in ("же", "ж"))
        or (after.form in ENCLITICS and after.form != "ведь")
    ):
        return
    if sentence.is_question:
        asks = after.form in ASKING - {"как", "что"} or (after.form == "что" and len(clause) >= 4)
        free = asks or (has_predicate(clause) and len(clause) >= 4 and after.form not in _BOUND_TO_BUT)
    else:
        whole = has_own_subject(clause) or after.form in ("когда", "потом", "затем", "впрочем") or after.has("impr")
        free = whole and len(clause) >= 4 and after.form not in _BOUND_TO_BUT
    if free:
        yield Proposal([delete(word, word)], 1.0 if sentence.is_question else 1.3)


@RULES.at("но", "и")
def milder_opening_conjunction(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Но где он?» becomes «А где он?», and «И когда…» «А когда…»."""
    after = word.after
    if not opens(word, sentence) or len(word.clause()) < 3 or after.after.form in CONDITIONAL:
        return
    asks = after.form in ASKING - {"как", "когда"} and ends_in_question(word) and has_predicate(word.clause())
    moves_on = not sentence.is_question and after.form in ("потом", "когда", "через", "вскоре", "между", "утром")
    if (asks or moves_on) and not sentence.has_any({"а"}):
        yield Proposal([replace(word, word, "А")], 1.3)


@RULES.at("но")
def drop_doubled_contrast(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Но зато», «Но вдруг»: the next word makes the turn by itself."""
    last = word.after if word.after.form == "," else word
    if word is sentence.first and reads(last.after, *CONCEDING, "вдруг", "впрочем", "внезапно", "однако", "разве"):
        yield Proposal([delete(word, last)], 1.0)


@RULES.at("да", "вот", "так")
def drop_opening_particle(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Да ведь он ушел», «Так где же он?», «Вот если он придет…»."""
    after, clause = word.after, word.clause()
    if word is not sentence.first or len(clause) < 4 or not has_predicate(clause):
        return
    if word.form == "да":
        droppable = after.form in ("ведь", "разве", "неужели", "вот", "если", "не", "у", *DATIVES)
        droppable |= after.is_subject_pronoun or after.has("impr") or (after.form in ASKING and sentence.is_question)
    elif word.form == "так":
        asks = after.form in ASKING - {"как", "что", "когда"} or after.form in ("ты", "вы") or reads(after, "что же")
        droppable = bool(asks and sentence.is_question and sentence.in_dialogue)
    else:
        droppable = after.form in ("если", "теперь", "вчера", "однажды", "сейчас", "сегодня", "недавно", "когда")
        droppable = (
            droppable and not sentence.has_any(CONDITIONAL) and (after.form != "когда" or sentence.has_any({","}))
        )
    if droppable:
        yield Proposal([delete(word, word)], 1.2)


@RULES.at("ну")
def drop_opening_filler(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    last = word.after if word.after.form == "," else word
    after = last.after
    if word is not sentence.first or after.is_mark or after.form in ("и", "да", "уж", "что", "как", "же", "ну", "его"):
        return
    clause = after.clause()
    stands_alone = (len(clause) >= 3 and has_predicate(clause)) or after.has("impr")
    if stands_alone and (last is not word or after.form in ("а", "вот", "так") or after.is_subject_pronoun):
        yield Proposal([delete(word, last)], 1.0)
