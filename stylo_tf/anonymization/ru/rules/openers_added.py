"""Adds a conjunction or particle that only ties a sentence to the one before."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.small_words import (
    ASKING,
    CONCEDING,
    DATIVES,
    added,
    ends_in_question,
    is_spoken,
    opens,
    phrase_list,
    reads,
)
from stylo_tf.anonymization.ru.syntax.clauses import (
    ENCLITICS,
    agrees_as_subject,
    has_predicate,
    is_finite,
    is_subject_this,
)
from stylo_tf.anonymization.ru.syntax.seams import insert_after, insert_before, replace

RULES = Rules(families.OPTIONAL_WORDS)

_OPENING_WORDS = word_set("и а но да ну вот так однако зато впрочем")
_LATER = phrase_list(
    "потом, затем, после этого, на другой день, на следующий, на следующее, наутро, вскоре, спустя, через, вечером, "
    "утром, ночью, к вечеру, к утру, теперь, между тем, тем временем, когда, завтра, недавно, однажды, в "
    "результате, в итоге, главное, самое главное, на днях"
)
_FURTHER = phrase_list(
    "вдруг, тогда, снова, опять, поэтому, при этом, никто, чем больше, чем дальше, все это, каждый раз, всякий раз, "
    "тотчас, тут же, сразу, наконец, это, в эту минуту, в этот момент, в то же время, в ту же, в тот же, долго, "
    "всегда, никогда, от этого, казалось, именно, если, когда, хотя, даже, только тогда, только теперь, только тут, "
    "лишь, едва, действительно, в самом деле, пусть, невольно, часто, ничто, ничего, нигде, оттого, потому"
)
_COAXING = word_set(
    "прощай прощайте ладно хорошо пойдем пойдемте идем поедем давай давайте ступай ступайте иди идите полно полноте "
    "довольно рассказывай рассказывайте говори говорите садись садитесь конечно значит тогда"
)
_REACTING = word_set(
    "понять почувствовать чувствовать решить решиться вспомнить подумать казаться показаться стать хотеться захотеться "
    "засмеяться заплакать улыбнуться вздохнуть начать приняться продолжать поверить"
)
_REALISING = word_set("понять понимать знать узнать вспомнить догадаться заметить увидеть видеть почувствовать")
_SPANS = word_set("минута час день неделя месяц год полчаса секунда мгновение время полгода несколько")


def _is_plain_sequel(sentence: Sentence, context: Context) -> bool:
    """A statement that follows one which has no opener of its own."""
    previous = context.previous(sentence)
    if not previous or previous.words[-1].form not in (".", "…") or context.register.formal:
        return False
    if previous.is_question or sentence.is_question:
        return False
    return previous.first.form not in _OPENING_WORDS and not (
        sentence.following and sentence.following.first.form == "и"
    )


@RULES.at(*sorted({phrase.split()[0] for phrase in CONCEDING}))
def add_doubled_contrast(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if opens(word, sentence) and reads(word, *CONCEDING) and _is_plain_sequel(sentence, context):
        if not sentence.has_any({"но", "однако"}):
            yield Proposal([insert_before(word, "но," if word.form in ("к", "увы") else "но")], 1.2)


@RULES.at(*sorted({phrase.split()[0] for phrase in _LATER}))
def add_opening_but(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«А потом», «А наутро»."""
    if not opens(word, sentence) or not reads(word, *_LATER):
        return
    # Well into a story, a leap in time may open a paragraph too.
    leaps = word.form in ("на", "наутро", "через", "вечером", "утром", "между", "тем") and word.index > 100
    leaps &= sentence.opens_paragraph and not sentence.in_dialogue and context.register.dated
    if not leaps and not _is_plain_sequel(sentence, context):
        return
    spatial = word.form == "через" and _SPANS.isdisjoint({word.after.lemma, word.after.after.lemma})
    # «Главное здание», «в результате аварии» and «между тем как» are not these openers.
    after = reads(word, *_LATER).after
    governs = word.form in ("главное", "самое") and not after.is_mark
    governs |= (word.form == "в" and after.has("gent")) or after.form == "как"
    if not (spatial or governs) and not sentence.has_any({"а", "же", "но", "б", "бы"}):
        yield Proposal([insert_before(word, "а")], 1.3)


@RULES.at(*sorted({phrase.split()[0] for phrase in _FURTHER}))
def add_opening_and(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«И вдруг», «И при этом»."""
    last = reads(word, *_FURTHER)
    if not last or not opens(word, sentence) or not _is_plain_sequel(sentence, context):
        return
    clause = word.clause()
    if any(one.form in ("и", "же", "тоже", "также", "ведь") for one in clause[:5] if one.index > last.index):
        return
    # Today «И если» goes on with a thought, and no rule can tell whether there is one.
    if word.form in ("если", "когда", "хотя") and not context.register.dated:
        return
    # A lone «ничего» means "never mind".
    if word.form == "ничего" and word.after.is_mark:
        return
    if word.form == "это":
        verb = word.after.after if word.after.pos == "ADVB" else word.after
        fits = verb.lemma != "быть" and is_subject_this(word, verb)
    else:
        # With no event, «и тогда» and «и в этот момент» read "even then".
        fits = word.form not in ("тогда", "в") or word.after.form == "самом" or any(one.has("perf") for one in clause)
    if fits:
        yield Proposal([insert_before(word, "и")], 1.3)


@RULES.at("я", "он", "она", "они", "мы", "мне", "ему", "ей")
def add_and_before_pronoun(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он взглянул на нее. И он понял все»."""
    if not opens(word, sentence) or not _is_plain_sequel(sentence, context) or sentence.in_dialogue:
        return
    subject = {"мне": "я", "ему": "он", "ей": "она"}.get(word.form, word.form)
    previous, clause = context.previous(sentence), word.clause()
    if not previous or not previous.has_any({subject}) or sentence.has_any({"но", "же", "тоже", "также", "ведь"}):
        return
    verb = next(filter(is_finite, clause[:4]), None)
    if verb and verb.has("past") and verb.lemma in _REACTING and all(one.form not in ("и", "не") for one in clause):
        if word.form in DATIVES or agrees_as_subject(word, verb):
            yield Proposal([insert_before(word, "и")], 1.7, most_per_word=0.003)


@RULES.at("я", "он", "она", "мы", "ты", "вы")
def add_but_at_new_subject(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Она ушла. А он сидел у окна»."""
    previous = context.previous(sentence)
    if not opens(word, sentence) or not previous or not _is_plain_sequel(sentence, context) or previous.tags:
        return
    earlier, clause = list(filter(is_finite, previous.words)), word.clause()
    verb = next(filter(is_finite, clause[:4]), None)
    if not verb or not agrees_as_subject(word, verb) or sentence.has_any({"а", "но", "же", "ведь", "тоже"}):
        return
    others = [one for one in previous.first.clause() if one.is_subject_pronoun or (one.is_name and one.has("nomn"))]
    # A speaker's «а я» objects; a narrator's only turns to someone else.
    told = not sentence.in_dialogue and all(one.has("past") for one in (verb, *earlier))
    turns = told and others and earlier and not previous.has_any({word.form, "а", "но"})
    turns = turns and (
        word.form not in ("он", "она")
        or not any(one.has("NOUN", "anim") and not one.has("nomn") for one in previous.words)
    )
    if turns and not any(agrees_as_subject(word, one) for one in earlier if word.form in ("он", "она")):
        if verb.has("impf") and verb.lemma not in ("быть", "знать", "думать", "помнить", "говорить", "видеть"):
            yield Proposal([insert_before(word, "а")], 1.6, most_per_word=0.003)


@RULES.at("однажды", "наконец")
def add_and_so(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«И вот однажды»."""
    if opens(word, sentence) and _is_plain_sequel(sentence, context) and not sentence.has_any({"вот", "же"}):
        if not word.after.is_mark and any(one.has("VERB", "past") for one in word.clause()):
            yield added(insert_before(word, "и вот"), 1.4)


@RULES.at(*sorted(ASKING - {"неужели"}), "ты", "вы", "у", "можно", "разве")
def add_but_before_question(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«А где он?»"""
    if not opens(word, sentence) or not ends_in_question(word) or not is_spoken(word, sentence, context):
        return
    clause = word.clause()
    # «А ты идешь?» compares the hearer with someone, and «как ты смеешь?» asks nothing.
    compares = word.form in ("ты", "вы", "у") and all(one.form != "не" for one in clause)
    if compares or (word.form == "как" and any(one.lemma in ("сметь", "посметь", "мочь", "можно") for one in clause)):
        return
    if (
        len(clause) >= 3
        and not sentence.has_any({"а", "ведь", "ли", "бы"})
        and not reads(word, "как же", "что ж", "что же")
    ):
        if word.form not in ("что", "как") or (has_predicate(clause) and word.after.form not in ("это", "за", "так")):
            yield Proposal([insert_before(word, "а")], 1.3, most_per_word=0.004)


@RULES.at(*sorted(ASKING), "разве", "ведь")
def add_opening_yes(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Да где же он?», «Так где же он?», «Да разве можно?»"""
    if not opens(word, sentence) or not sentence.in_dialogue or word.after.is_mark or word.after.after.is_mark:
        return
    pressing = word.after.form in ("же", "ж") and ends_in_question(word) and word.form not in ("как", "неужели")
    objects = word.form in ("разве", "неужели") or (word.form == "ведь" and sentence.opens_paragraph)
    if (pressing or objects) and not sentence.has_any({"да", "так"}):
        yield added(insert_before(word, "да"), 1.4)
        if pressing and sentence.opens_paragraph:
            yield added(insert_before(word, "так"), 1.5)


@RULES.at(*sorted(_COAXING))
def add_opening_filler(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Ну, прощай»."""
    if opens(word, sentence) and sentence.in_dialogue and sentence.opens_paragraph and not sentence.has_any({"ну"}):
        if word.has("impr") or (word.after.is_mark and word.after.form != "?") or word.form in ("пойдем", "тогда"):
            yield added(insert_before(word, "ну,"), 1.4)


@RULES.at("теперь", "тут", "тогда", "поэтому", "потому", "оттого", "когда")
def stress_opening_word(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Теперь-то я понял», «Когда же он вернулся…»."""
    if not opens(word, sentence) or word.after.is_mark or sentence.is_question or context.register.formal:
        return
    clause = word.clause()
    if any(one.form in ENCLITICS or one.form.endswith("-то") or one.form in ("что", "только") for one in clause):
        return
    if word.form == "когда":
        if (
            context.register.dated
            and _is_plain_sequel(sentence, context)
            and any(one.has("past", "perf") for one in clause)
        ):
            yield added(insert_after(word, "же"), 1.3)
    elif context.register.dated or is_spoken(word, sentence, context):
        if word.form in ("поэтому", "потому", "оттого") or any(one.lemma in _REALISING for one in clause):
            yield added(replace(word, word, f"{word.text}-то"), 1.4)
