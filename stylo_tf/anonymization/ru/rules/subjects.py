"""Drops and supplies subject pronouns where the verb or the clause before leaves no doubt."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import EDGE, Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.small_words import ACCUSATIVES, ASKING, DATIVES, is_spoken
from stylo_tf.anonymization.ru.syntax.clauses import (
    ENCLITICS,
    agrees_as_subject,
    has_subordinator,
    is_finite,
    is_full_verb,
    verb_after,
    with_negation,
)
from stylo_tf.anonymization.ru.syntax.grammar import case_of
from stylo_tf.anonymization.ru.syntax.seams import delete, insert_after, insert_before

RULES = Rules(families.OPTIONAL_WORDS)

_SUBJECTS = ("я", "ты", "он", "она", "мы", "вы", "они")
_THIRD_PERSON = ("он", "она", "они")
_LINKS = word_set("что но если когда пока хотя где куда как чем будто зачем почему")
_CONDITIONS = word_set("если когда пока ежели")
_LEADING_ADVERBS = word_set(
    "очень давно уже никогда сейчас теперь часто всегда обязательно непременно искренне прекрасно"
)
# These first persons are formulas or asides, and take no «я».
_FORMULAS = word_set(
    "благодарить поздравлять умолять признаваться признаться повторять повторить извиняться клясться слушать "
    "слушаться уверять сказать говорить мочь каяться спорить напомнить отметить заметить добавить смотреть глядеть "
    "просить желать приветствовать думать видеть слышать идти ехать быть"
)


def _verb_of(pronoun: Word) -> Word:
    """The verb that follows its subject, past an object pronoun or an adverb; or `EDGE`."""
    word = pronoun.after if pronoun.after.pos == "ADVB" or pronoun.after.form in DATIVES | ACCUSATIVES else pronoun
    verb = verb_after(word)
    return verb if is_finite(verb) and agrees_as_subject(pronoun, verb) and not verb.has("impr") else EDGE


def _subject_of(clause: list[Word]) -> Word:
    verbs = list(filter(is_finite, clause))
    subjects = [word for word in clause if word.form in _SUBJECTS]
    return subjects[0] if len(subjects) == 1 and verbs and agrees_as_subject(subjects[0], verbs[0]) else EDGE


def _has_rival(pronoun: Word, words: list[Word]) -> bool:
    """Whether «он» might be somebody or something else that these words name."""
    if pronoun.form not in _THIRD_PERSON:
        return False
    kind = {"он": ("masc", "sing"), "она": ("femn", "sing"), "они": ("plur",)}[pronoun.form]
    others = (word for word in words if word.form != pronoun.form and word.pos in ("NOUN", "NPRO"))
    return any(word.is_name or (word.has(*kind) and (word.pos == "NPRO" or word.has("anim"))) for word in others)


def _may_have_subject(clause: list[Word]) -> bool:
    return any(
        word.relation.startswith("nsubj")
        or word.is_name
        or word.form in ("это", "все", "сам", "сама", "сами", "то")
        or (word.pos in ("NOUN", "NPRO") and any(case_of(reading) == "nomn" for reading in word.readings))
        for word in clause
    )


def _clause_before(link: Word) -> list[Word]:
    """The clause that ends at the comma before a conjunction."""
    first = (
        link.before if (link.before.form, link.form) in (("потому", "что"), ("так", "как"), ("как", "будто")) else link
    )
    return first.before.before.clause() if first.before.form == "," and not first.before.before.is_mark else []


@RULES.at(*_SUBJECTS)
def drop_repeated_subject(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я хотел, но я не смог»."""
    link = pronoun.before
    if link.form not in _LINKS and link.lemma != "который":
        return
    earlier, verb = _clause_before(link), _verb_of(pronoun)
    if not verb or _subject_of(earlier).form != pronoun.form or _has_rival(pronoun, earlier):
        return
    if verb.lemma != "быть" or link.form in ("что", "но", "когда"):
        if link.form != "но" or not has_subordinator(earlier):
            yield Proposal([delete(pronoun, pronoun)], 0.9)


@RULES.at(*sorted(_LINKS - {"но", "как", "чем"}), "который", "которую", "которое", "которые", "которого")
def add_repeated_subject(link: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я знал, что не успею»."""
    verb, earlier = verb_after(link), _clause_before(link)
    subject = _subject_of(earlier) if is_full_verb(verb) else EDGE
    if not subject or not agrees_as_subject(subject, verb) or _has_rival(subject, earlier):
        return
    if verb.has("1per") or verb.has("2per"):
        free = all(word.form != subject.form for word in link.clause())
    else:
        # Else the clause may be impersonal, or «что» and «который» its subject.
        free = not _may_have_subject(link.clause()[1:]) and link.lemma != "который" and subject.form != "они"
        free = free and verb.has("past", "sing") and link.before.before.form not in ("то", "все", "того")
    if free:
        yield Proposal([insert_after(link, subject.form)], 1.2 if context.register.dated else 1.7, (subject,), 0.004)


@RULES.at("я", "мы")
def drop_first_person(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Я напишу завтра» becomes «Напишу завтра»."""
    verb, clause = _verb_of(pronoun), pronoun.clause()
    if not verb or not verb.has("1per") or pronoun.index in sentence.tags or sentence.is_question:
        return
    # «Пойдем» alone is an invitation.
    if (pronoun.form == "мы" and not verb.has("pres")) or verb.lemma in ("идти", "ехать", "говорить", "быть", "иметь"):
        return
    fronted = pronoun.before is sentence.first and pronoun.before.pos == "ADVB" and pronoun.before.form not in ASKING
    next_to_verb = with_negation(verb) is pronoun.after or pronoun.after.form in _LEADING_ADVERBS
    starts = next_to_verb and (pronoun is sentence.first or fronted or pronoun.before.form in _CONDITIONS)
    if starts and (len(clause) >= 4 or verb.after.form == ",") and not sentence.has_any({"а", "тоже", "сам", "сама"}):
        if verb.after.form not in ENCLITICS:
            yield Proposal([delete(pronoun, pronoun)], 1.3, most_per_word=0.005)


@RULES.at("VERB")
def add_first_person(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Напишу завтра» becomes «Я напишу завтра»."""
    if not verb.has("1per", "indc") or not verb.sure or verb.lemma in _FORMULAS:
        return
    start, pronoun, clause = with_negation(verb), "я" if verb.has("sing") else "мы", verb.clause()
    first = start.before if start.before.pos == "ADVB" else start
    linked = (
        first is start and start.before.form in ("если", "когда", "пока", "поэтому") and start.before.before.is_mark
    )
    if (
        not (first is sentence.first or linked)
        or (pronoun == "мы" and not verb.has("pres"))
        or verb.after.form in ENCLITICS
    ):
        return
    whole = len(clause) >= 3 or (verb.after.form == "," and verb.after.after.form in ASKING)
    if whole and not sentence.is_question and all(word.form not in (pronoun, "сам", "сама") for word in clause):
        # «Очень я люблю» would be another tone.
        place = (
            start if first.form in ("теперь", "сейчас", "сегодня", "завтра", "потом", "поэтому", "иногда") else first
        )
        yield Proposal([insert_before(place, pronoun)], 1.1)


@RULES.at("ты", "вы")
def drop_second_person(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Ты хочешь чаю?», «Ты подожди»."""
    verb = verb_after(pronoun)
    if not is_spoken(pronoun, sentence, context) or not is_finite(verb) or verb.after.form in ENCLITICS:
        return
    if pronoun.before.form in _CONDITIONS and verb.has("2per", "futr") and verb.lemma != "быть":
        yield Proposal([delete(pronoun, pronoun)], 1.1)
    if sentence.first not in (pronoun, pronoun.before) or pronoun.before.form in _CONDITIONS:
        return
    commands = pronoun is sentence.first and all("impr" in reading.grammemes for reading in verb.readings)
    asks = pronoun.clause()[-1].after.form == "?" and verb.has("2per") and len(pronoun.clause()) >= 3
    unlike_command = pronoun.form == "ты" or all("impr" not in reading.grammemes for reading in verb.readings)
    if commands or (
        asks and unlike_command and (pronoun is sentence.first or pronoun.before.form in ASKING - {"что", "как"})
    ):
        yield Proposal([delete(pronoun, pronoun)], 1.3)


@RULES.at("VERB")
def add_second_person(verb: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Хочешь чаю?» becomes «Ты хочешь чаю?»."""
    if not verb.has("2per", "indc") or with_negation(verb) is not sentence.first or not sentence.in_dialogue:
        return
    clause = verb.clause()
    if verb.sure and clause[-1].after.form == "?" and len(clause) >= 2 and verb.after.form != "что":
        if all(word.form not in ("ты", "вы", *ENCLITICS) for word in clause) and verb.lemma != "приказать":
            yield Proposal([insert_before(sentence.first, "ты" if verb.has("sing") else "вы")], 1.2)


@RULES.at("я", "мы", "он", "она")
def drop_continued_subject(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он встал. Потом он подошел к окну»."""
    first, previous = sentence.first, context.previous(sentence)
    sequel = pronoun.before is first and first.form in (
        "потом",
        "затем",
        "наконец",
        "тогда",
        "утром",
        "вечером",
        "вчера",
    )
    if not previous or not (pronoun is first or sequel) or previous.tags or sentence.tags or sentence.is_question:
        return
    verb, clause = _verb_of(pronoun), pronoun.clause()
    if not is_full_verb(verb) or not verb.has("past") or len(clause) < 4 or previous.words[-1].form != ".":
        return
    subject = _subject_of(previous.first.clause())
    people = (word for word in previous.words if word.is_subject_pronoun or word.is_name or word.has("anim", "nomn"))
    others = [word for word in people if word.form != pronoun.form]
    if subject.form == pronoun.form and not others and not _has_rival(pronoun, previous.words):
        if pronoun.after.form not in DATIVES | ACCUSATIVES and not _may_have_subject(clause[clause.index(verb) :]):
            if not context.register.formal and not sentence.has_any({"а"}):
                yield Proposal([delete(pronoun, pronoun)], 1.2 if sequel else 1.6, (subject,), 0.004)


@RULES.at("потом", "затем")
def add_continued_subject(word: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Он встал. Потом подошел к окну»."""
    previous, verb = context.previous(sentence), word.after
    if word is not sentence.first or not previous or not is_full_verb(verb) or not verb.has("past"):
        return
    subject = _subject_of(previous.first.clause())
    if subject and agrees_as_subject(subject, verb) and not _may_have_subject(word.clause()):
        if not _has_rival(subject, previous.words) and not verb.has("neut"):
            yield Proposal([insert_after(word, subject.form)], 1.1)


@RULES.at(*_SUBJECTS)
def drop_subject_of_next_clause(pronoun: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Когда я вошел, то я понял»; «он встал, потом он вышел»."""
    link = pronoun.before if pronoun.before.form in ("то", "потом", "затем", "поэтому") else pronoun
    mark, verb = link.before, _verb_of(pronoun)
    if mark.form not in (",", ";") or mark.before.is_mark or not is_full_verb(verb) or len(pronoun.clause()) < 3:
        return
    earlier = mark.before.clause()
    if _subject_of(earlier).form != pronoun.form or _has_rival(pronoun, earlier) or pronoun.after.pos == "NPRO":
        return
    # After a denial the next clause gives the reason, and needs its subject.
    if link is pronoun and any(word.form == "не" for word in earlier):
        return
    in_step = all(one.has("past") == verb.has("past") for one in filter(is_finite, earlier))
    # After «он знал,» the next clause is what he knew.
    if in_step and earlier[0] is sentence.first and not is_finite(mark.before) and not sentence.tags:
        if link is not pronoun or not has_subordinator(earlier):
            yield Proposal([delete(pronoun, pronoun)], 1.2, (_subject_of(earlier),))
