"""Swaps the marks that end a sentence or a cry, and the pauses inside one."""

from collections.abc import Iterator

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import SPARINGLY, Context, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.rules.punctuation import as_mark
from stylo_tf.anonymization.ru.syntax.borders import ENDS, border_at, is_main, is_subordinate, stands_alone
from stylo_tf.anonymization.ru.syntax.clauses import has_predicate, word_count
from stylo_tf.anonymization.ru.syntax.seams import capitalised, inside_sentence, replace
from stylo_tf.text.tokens import STOPS
from stylo_tf.text.typography import DASH, ELLIPSIS

RULES = Rules(families.PUNCTUATION)

_EXCLAIMING = word_set(
    "как какой каков каково что сколько такой так экий разве неужели кто где куда зачем почему ли бы здравствовать "
    "уважаемый дорогой черт побрать проклятый"
)
_OUTCRIES = word_set("ах ох эх боже господи помилуйте помилуй прекрасно отлично вздор ей-богу слава спасибо браво")
_COURTESIES = word_set(
    "спасибо благодарю благодарим поздравляю поздравляем здравствуйте привет удачи рекомендую желаем"
)
_INSISTING = word_set("ведь вот же никогда непременно конечно разумеется")
_SHOUTING = word_set("воскликнуть вскричать закричать крикнуть кричать вскрикнуть восклицать заорать завопить")
_CRIES = word_set("ах ох эх ой ай о увы боже господи помилуйте помилуй послушайте послушай постойте постой эй")
_ANSWERS = word_set("нет да хорошо ладно прекрасно отлично")


def _ends_speech(mark: Word, sentence: Sentence) -> bool:
    return mark.after.form == DASH and mark.after.after.index in sentence.tags


def _utterance(mark: Word, sentence: Sentence) -> list[Word]:
    """The words since the last stop, nearest first, without the speech tag."""
    words = []
    for word in mark.preceding():
        if word.form in STOPS:
            break
        if word.index not in sentence.tags:
            words.append(word)
    return words


def _is_shouted(sentence: Sentence) -> bool:
    return any(word.lemma in _SHOUTING for word in sentence.words if word.index in sentence.tags)


def _calm_ending(mark: Word, sentence: Sentence, cost: float) -> Iterator[Proposal]:
    if not mark.before.is_mark and mark.before.form[-1] != ".":
        following = sentence.following
        if not mark.after and (not following or following.first.text[:1].isupper()):
            yield Proposal([as_mark(mark, ".")], cost)
        elif _ends_speech(mark, sentence):
            yield Proposal([as_mark(mark, ",")], cost)


def _dangles(last: Word) -> bool:
    """Whether a phrase breaks off at this word."""
    lacks_object = last.has("tran") and not any(word.pos in ("NOUN", "NPRO") for word in last.clause()[1:])
    return last.pos in ("PREP", "CONJ", "PRCL", "INTJ", "UNKN") or lacks_object or last.has("ADJF", "Apro")


@RULES.at(ELLIPSIS)
def ellipsis_to_full_stop(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    last = mark.before
    if last.is_mark or _dangles(last):
        return
    clause = last.clause()
    nominal = last.pos == "NOUN" and (len(clause) >= 3 or has_predicate(_utterance(mark, sentence)))
    if (has_predicate(clause) and len(clause) >= 2) or (
        nominal and not is_subordinate(clause) and clause[0].pos != "CONJ"
    ):
        yield from _calm_ending(mark, sentence, 0.6)


@RULES.at(ELLIPSIS)
def ellipsis_to_comma(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if not mark.after.text.islower() or not (border := border_at(mark, sentence)) or _dangles(mark.before):
        return
    linked = mark.after.form in ("а", "но", "потому", "ведь", "хотя", "зато") and len(border.after[0]) > 1
    if linked or (is_main(border.before[-1]) and is_main(border.after[0]) and mark.after.form != "и"):
        yield Proposal([replace(mark, mark, "," if mark.after.start > mark.end else ", ")], 0.7)


@RULES.at(",", ";")
def pause_in_speech(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """A speaker in a story may draw breath between two clauses."""
    if not (sentence.in_dialogue and context.register.dated) or sentence.has_any({ELLIPSIS, "!", "?"}):
        return
    if mark.after and (border := border_at(mark, sentence)) and border.left_is_whole and border.left_ends_in_main:
        turns = mark.after.form in ("но", "да") and is_main(border.after[0]) and stands_alone(border.after[0])
        if border.shorter_side >= 3 and (turns or (mark.form == ";" and border.right_is_whole)):
            yield Proposal([as_mark(mark, ELLIPSIS)], 1.6, (sentence.words[-1],), SPARINGLY)


@RULES.at("!")
def exclamation_to_full_stop(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    words = _utterance(mark, sentence)
    if (
        mark.before.is_mark
        or _is_shouted(sentence)
        or not has_predicate(words)
        or word_count(words) < 3 - context.register.dated
    ):
        return
    if any(word.form in ("кто", "разве", "неужели", "ли") for word in words):
        return
    # Past the main clause, «что» and «как» are conjunctions.
    main = next((word for word in reversed(words) if has_predicate([word])), mark).clause()[-1]
    if not any((word.lemma in _EXCLAIMING or word.pos == "INTJ") and word.index <= main.index for word in words):
        yield from _calm_ending(mark, sentence, 1.1)


@RULES.at("?", "!")
def single_closing_mark(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«?..», «?!» and «!..» become one mark."""
    if mark.before.form not in STOPS and mark.after.form in STOPS and mark.after.after.form not in STOPS:
        yield Proposal([replace(mark, mark.after, "?" if "?" in (mark.form, mark.after.form) else "!")], 0.4)


def _trails_off_well(mark: Word, sentence: Sentence, context: Context) -> bool:
    reflective = context.register.dated or (sentence.in_dialogue and not context.register.formal)
    plain = not (mark.before.is_mark or mark.after or sentence.tags or sentence.has_any({ELLIPSIS}))
    return reflective and plain


@RULES.at(".")
def full_stop_to_ellipsis(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """In fiction only, where the two differ by no more than a pause. An order must not turn hesitant."""
    if not _trails_off_well(mark, sentence, context) or len(sentence.words) <= 4:
        return
    following = sentence.following
    ends_scene = not following or (following.opens_paragraph and not following.in_dialogue)
    if (sentence.in_dialogue or ends_scene) and not any(word.has("impr") for word in sentence.words):
        yield Proposal([replace(mark, mark, ELLIPSIS)], 1.8)


@RULES.at(".", ",")
def exclamation_after_appeal(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """A spoken command, a cry or an insistent word reads the same with either mark."""
    if not sentence.in_dialogue or mark.before.is_mark or mark.before.index in sentence.tags or sentence.is_question:
        return
    # The tag may run on past what was recognised of it: «— Иди, — тихим, ровным голосом сказал он.»
    if mark.form == "." and any(word.form == DASH and word.before.form == "," for word in mark.preceding()):
        if sum(word.form == DASH and bool(word.before) for word in sentence.words) == 1:
            return
    carries_on = mark.form == "," and sum(word.form == DASH for word in mark.following()) > 1
    if carries_on or not (_ends_speech(mark, sentence) or (mark.form == "." and not mark.after)):
        return
    quiet = any(
        word.pos in ("ADVB", "GRND") or "шеп" in word.form for word in sentence.words if word.index in sentence.tags
    )
    spoken = _utterance(mark, sentence)
    urges = any(word.has("VERB", "impr") or word.form in _OUTCRIES for word in spoken)
    insists = any(word.form in _INSISTING and word.before.lemma not in ("тот", "то", "такой") for word in spoken)
    if _is_shouted(sentence) or (not quiet and word_count(spoken) <= 9 and (urges or insists)):
        yield Proposal([replace(mark, mark, "!")], 1.2 if urges else 1.5)


@RULES.at(".")
def exclamation_after_thanks(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """Thanks, wishes and greetings in a letter or a post."""
    if mark.after or mark.before.is_mark or sentence.in_dialogue or context.register.dated or len(sentence.words) > 12:
        return
    opening = sentence.first.clause()[:3]
    # «Рекомендую обратиться в суд» is advice, and «для удачи» no wish.
    courteous = any(one.form in _COURTESIES and one.before.pos != "PREP" and one.after.pos != "INFN" for one in opening)
    if courteous and not sentence.has_any({"не", "но", "нет", ":"}):
        yield Proposal([replace(mark, mark, "!")], 1.0)


@RULES.at("?", "!")
def closing_mark_with_ellipsis(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    if context.register.dated and sentence.in_dialogue and _trails_off_well(mark, sentence, context):
        yield Proposal([replace(mark, mark, f"{mark.form}..")], 1.5)


def _opens_utterance(word: Word) -> bool:
    return not word.before or (word.before.form == DASH and not word.before.before)


@RULES.at(*_CRIES, *_ANSWERS)
def stop_after_cry(cry: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Нет, я не пойду» becomes «Нет. Я не пойду», and «Ах, как жаль!» becomes «Ах! Как жаль!»."""
    comma, first = cry.after, cry.after.after
    if not _opens_utterance(cry) or comma.form != "," or first.is_mark or not sentence.in_dialogue:
        return
    # «Да, но…» and «Ах, ну…» are said in one breath.
    if first.form in ("но", "ну", "да", "только", "коль"):
        return
    clause = first.clause()
    if len(clause) < 3 or not has_predicate(clause) or (cry.form in _ANSWERS and is_subordinate(clause)):
        return
    end = next((word.form for word in first.following() if word.form in ENDS), "")
    if cry.form in _CRIES or end == "!":
        yield Proposal([replace(comma, first, f"! {capitalised(first.text)}")], 1.1)
    if cry.form in _ANSWERS and end != "?":
        yield Proposal([replace(comma, first, f". {capitalised(first.text)}")], 1.0)


@RULES.at("!", ".", ELLIPSIS)
def comma_after_cry(mark: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«Ах! как жаль!» becomes «Ах, как жаль!»; so too after a name that is called out."""
    if mark.before.is_mark or len(cry := mark.before.clause()) > 3 or not _opens_utterance(cry[0]):
        return
    calls = sentence.in_dialogue and mark.form == "!" and all(word.has("NOUN", "anim", "nomn") for word in cry)
    cries = all(word.form in (*_CRIES, *_ANSWERS, "мой") for word in cry)
    if not (calls or cries) or not (border := border_at(mark, sentence)) or len(border.after[0]) < 2:
        return
    addressed = any(word.has("2per") or word.has("impr") or word.lemma in ("ты", "вы") for word in border.right)
    if border.next.pos != "CONJ" or border.next.form in ("как", "что", "если"):
        if (addressed or cries) and (border.end.form != "?" or cry[0].form not in _ANSWERS):
            yield Proposal([replace(mark, border.next, f", {inside_sentence(border.next)}")], 0.8)
