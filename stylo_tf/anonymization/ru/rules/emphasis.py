"""Drops and adds words that stress what a sentence says anyway: «уже», «еще», «и», «было», «именно», «вовсе»."""

from collections.abc import Iterator
from itertools import takewhile

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.small_words import ASKING, PARTICLES, added, is_negated, phrase_list, reads
from stylo_tf.anonymization.ru.syntax.clauses import (
    has_own_subject,
    has_predicate,
    has_subordinator,
    is_finite,
    verb_after,
)
from stylo_tf.anonymization.ru.syntax.seams import delete, insert_after, insert_before

RULES = Rules(families.OPTIONAL_WORDS)

_KNOWING = word_set(
    "знать думать подозревать заметить подумать пытаться пробовать помышлять мечтать догадываться ожидать"
)
_TARGETS = word_set("глаз лицо пол земля лоб грудь нос")
_NOTHING = word_set("ничего ничем никакого никакой никаких нечего")
_AT_ALL = {
    **dict.fromkeys(word_set("собираться желать думать намеренный"), "вовсе"),
    **dict.fromkeys(word_set("ожидать хотеться похожий"), "совсем"),
}
_ALREADY_DONE = word_set("успеть привыкнуть надоесть")
_TIME_SPANS = word_set("минута час день неделя месяц год полчаса полгода сутки")
_EARLY = phrase_list(
    "вчера, накануне, с утра, с вечера, с детства, в детстве, в молодости, в юности, издали, заранее, задолго, в "
    "школе, в гимназии, в прошлом году, издалека, засветло, затемно"
)


def _marks_completion(word: Word) -> bool:
    """Whether the word tells by itself that a point has been reached."""
    if word.lemma == "пройти" and word.pos == "VERB" and word.has("past"):
        # «Прошли с мая по июнь прошлого года» is "took place".
        later = takewhile(lambda one: one.pos != "PREP" and not one.is_mark, word.following())
        return any(one.lemma in _TIME_SPANS for one in later)
    return (word.lemma in _ALREADY_DONE and word.has("VERB", "past")) or (
        word.form == "пора" and word.after.pos == "INFN"
    )


@RULES.at("уже", "уж")
def drop_already(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    before, after = word.before, word.after
    if (
        before.form in ("не", "вот", "так", "и", "а")
        or before.is_mark
        or after.is_mark
        or (is_negated(word) and not reads(after, "не раз"))
    ):
        return
    implied = _marks_completion(after) or _marks_completion(before) or before.form in ("давно", "теперь", "совсем")
    implied |= after.form in ("совсем", "почти", "давно", "поздно", "несколько", "много", "совершенно", "довольно")
    implied |= after.form in ("около", "более", "достаточно", "окончательно", "вполне", "не", "неоднократно")
    counts = (after.pos in ("NUMR", "NUMB") or after.has("Anum")) and has_predicate(word.clause())
    implied |= counts or before.pos == "PRTF" or after.pos == "PRTF"
    # An event in a story that is over, or has begun. In a report, and after a time, «уже» is the news.
    verb = before if before.pos == "VERB" else after
    over = verb.has("VERB", "past") and (verb.has("perf") or verb.lemma in ("начинать", "собираться", "хотеть"))
    implied |= over and context.register.dated and word.clause()[0].pos != "PREP"
    if implied and not sentence.has_any({"когда", "еще", "как"}):
        yield Proposal([delete(word, word)], 1.3)


@RULES.at("VERB", "пора", "поздно", "темно", "почти", "совсем")
def add_already(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if word.pos == "VERB" and not _marks_completion(word):
        return
    if word.form in ("поздно", "темно"):
        fits = word.before.form == "было" and (word.after.is_mark or word.after.form == "и")
    elif word.form in ("почти", "совсем"):
        fits = word.after.has("VERB", "past", "perf") and word.before.pos in ("NPRO", "NOUN")
    elif word.pos == "VERB" and word.lemma != "пройти":
        # «Успел» alone is "was in time", which «уже» would change.
        fits = word.lemma != "успеть" and word.before.pos == "NPRO"
    else:
        fits = _marks_completion(word) and word.before.pos not in ("ADVB", "PREP", "PRCL")
    if fits and not is_negated(word) and not sentence.has_any({"уже", "уж", "еще", "едва", "только", "бы", "пока"}):
        patch = insert_after(word, "уже") if word.lemma == "пройти" else insert_before(word, "уже")
        yield Proposal([patch], 1.4, most_per_word=0.003)


@RULES.at("еще")
def drop_as_early_as(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Еще вчера», «никогда еще», «долго еще»."""
    before, after = word.before, word.after
    if before.form in ("все", "и", "да", "а", "вот", "не") or after.is_mark:
        return
    early = reads(after, *_EARLY, "до", "при", "в начале", "во время") and any(one.has("past") for one in word.clause())
    if (
        early
        or before.form in ("никогда", "пока", "долго")
        or reads(after, "никогда", "ни разу", "не успел", "не успела")
    ):
        yield Proposal([delete(word, word)], 1.2)


@RULES.at("с", "в", "задолго", "издали", "никогда", "ни")
def add_as_early_as(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    last = reads(word, "с вечера", "с детства", "задолго", "издали", "никогда", "ни разу", "в детстве")
    if not last or word.before.form in (*PARTICLES, "как", "почти", "уже") or sentence.has_any({"еще", "уже", "бы"}):
        return
    verb = next(filter(is_finite, word.clause()), None)
    if not verb or not verb.has("past") or last.after.form in PARTICLES:
        return
    if word.form in ("никогда", "ни"):
        fits = verb.lemma in ("видеть", "видать", "слышать", "слыхать", "испытывать", "встречать", "чувствовать")
        fits = fits and not sentence.has_any({"больше", "более", "раньше", "прежде", "потом"})
    else:
        fits = not is_negated(word) and (verb.has("perf") or word.form == "задолго") and word.before.pos != "ADVB"
    if fits:
        yield added(insert_before(word, "еще"), 1.3)


@RULES.at("и")
def drop_emphatic_and(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Потому и пришел», «он и не знал», «я и сам», «хотя и устал»."""
    before, after, clause = word.before, word.after, word.clause()
    caused = any(one.form in ("поэтому", "потому", "оттого", "именно") for one in clause[:2])
    first_verb = not has_predicate(clause[: clause.index(word)]) and is_finite(verb_after(word))
    stressed = after.form in ("сам", "сама", "сами") or (after.form == "не" and after.after.lemma in _KNOWING)
    conceded = before.form in ("хотя", "хоть") and before.before.is_mark
    if (caused and first_verb) or (stressed and before.is_subject_pronoun and before.before.pos != "VERB") or conceded:
        yield Proposal([delete(word, word)], 1.0)


@RULES.at("не", "сам", "сама", "сами", "VERB")
def add_emphatic_and(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    subject = word.before
    if not subject.is_subject_pronoun or sentence.is_question:
        return
    if word.form == "не":
        # Not before an indirect question: «не знал, что делать».
        states = bool(reads(word.after.after, ", что")) and has_own_subject(word.after.after.after.clause()[1:])
        fits = word.after.lemma in _KNOWING and word.after.has("past") and states
    elif word.pos == "VERB":
        fits = subject.before.form in ("поэтому", "потому", "оттого") and word.has("past")
    else:
        # «Я сам видел» is "with my own eyes".
        fits = verb_after(word).lemma in ("знать", "понимать", "заметить", "чувствовать", "помнить")
    if fits and not any(one.form in PARTICLES or one.form == "тоже" for one in word.clause()):
        yield added(insert_before(word, "и"), 1.3)


@RULES.at("хотя", "хоть")
def add_and_to_concession(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Хотя он и устал, но пошел»."""
    subject = word.after if word.after.is_subject_pronoun else word
    verb = verb_after(subject)
    if word.before.is_mark and (is_finite(verb) or verb.pos == "ADJS") and not verb.has("impr"):
        if word.form == "хотя" and not any(one.form in (*PARTICLES, "тоже") for one in word.clause()[1:]):
            if word is not sentence.first or word.clause()[-1].after.form == ",":
                yield added(insert_after(subject, "и"), 1.1)


def _was_in_vain(verb: Word, sentence: Sentence) -> bool:
    tried = verb.lemma in ("хотеть", "попробовать", "попытаться", "начать", "собраться") and verb.has("VERB", "past")
    return tried and not is_negated(verb) and bool(reads(verb.clause()[-1].after, ", но", ", да", ", однако"))


@RULES.at("было")
def drop_abortive_particle(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Хотел было уйти, но остался»."""
    if _was_in_vain(word.before, sentence) or (word.before.form == "чуть" and word.after.form == "не"):
        yield Proposal([delete(word, word)], 0.9)


@RULES.at("VERB")
def add_abortive_particle(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if verb.after.pos == "INFN" and _was_in_vain(verb, sentence) and not context.register.formal:
        if not sentence.has_any({"было", "бы", "б", "очень", "давно", "всегда", "раз"}):
            yield added(insert_after(verb, "было"), 1.1, verb)


@RULES.at("именно", "как", "прямо")
def drop_precision(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Именно поэтому», «как раз в этот день», «прямо в глаза»."""
    last = reads(word, "именно", "как раз", "прямо")
    after = last.after
    if not last or word.before.form in ("не", "а", "вот", "так", "и", "да", "или") or is_negated(word):
        return
    # Without «именно», the «что» of «знал, что именно ищет» would read as a conjunction.
    if word.before.form == "что" and word.before.before.form == "," and after.lemma not in ("этот", "тот", "поэтому"):
        return
    target = after.after if after.pos == "PREP" else after
    if word.form == "прямо":
        idle = after.form in ("перед", "над", "под") or (after.pos == "PREP" and target.lemma in _TARGETS)
    else:
        idle = target.lemma in ("этот", "тот", "поэтому", "тогда", "здесь", "там") or word.before.form in ASKING
    if idle and not after.is_mark and all(one.form != "и" for one in word.clause()):
        yield Proposal([delete(word, last)], 1.3)


@RULES.at("вовсе", "совсем", "ровно", "решительно", "абсолютно", "совершенно", "отнюдь")
def drop_at_all(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Ровно ничего», «вовсе не хотел»."""
    after = word.after
    plain = word.form not in ("ровно", "решительно") and after.form == "не" and is_finite(after.after)
    if (plain or after.form in _NOTHING) and word.before.form not in ("не", "и", "почти", "так", "даже", "или"):
        yield Proposal([delete(word, word)], 1.3)


@RULES.at("не", *sorted(_NOTHING))
def add_at_all(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if word.before.pos not in ("NPRO", "NOUN") or word.before.before.pos == "PREP" or sentence.is_question:
        return
    clause, verb = word.clause(), word.after
    if any(one.pos in ("ADVB", "PRCL") and one.form != "не" for one in clause) or has_subordinator(clause[:1]):
        return
    if word.form != "не":
        if reads(verb, "не") and verb.after.lemma in ("знать", "понимать", "понять", "значить", "помнить", "делать"):
            yield added(insert_before(word, "решительно" if context.register.dated else "абсолютно"), 1.5)
            yield added(insert_before(word, "совсем"), 1.5)
    elif (
        verb.lemma in _AT_ALL and verb.pos in ("VERB", "ADJS") and not any(one.form.startswith("ни") for one in clause)
    ):
        if verb.lemma != "думать" or verb.after.pos == "INFN":
            yield added(insert_before(word, _AT_ALL[verb.lemma]), 1.5)


@RULES.at("поэтому")
def add_precision(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Именно поэтому»."""
    if word is sentence.first and word.text[0].isupper() and not word.after.is_mark:
        if not sentence.has_any({"именно"}) and not any(one.has("impr") for one in word.clause()):
            yield added(insert_before(word, "именно"), 1.3)
