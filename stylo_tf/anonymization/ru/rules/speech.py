"""Moves speech tags, and changes the mark that ends one."""

from collections.abc import Iterator
from typing import NamedTuple

from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import Context, Patch, Proposal, Rules, word_set
from stylo_tf.anonymization.ru.syntax.borders import is_main, is_subordinate, parts_of, stands_alone
from stylo_tf.anonymization.ru.syntax.clauses import COORDINATORS, has_predicate, word_count
from stylo_tf.anonymization.ru.syntax.seams import capitalised, insert_after, inside_sentence, replace
from stylo_tf.text.tokens import STOPS
from stylo_tf.text.typography import DASH, ELLIPSIS

RULES = Rules(families.CLAUSE_ORDER)

# These suit any part of a speech, whether it asks or tells.
SAYING = word_set(
    "сказать говорить проговорить отвечать ответить продолжать заметить возразить произнести промолвить молвить "
    "прошептать шептать пробормотать бормотать прибавить добавить подумать думать объяснить"
)
_OPENERS = word_set(
    "да нет ну хорошо ладно послушай послушайте слушай ах ох эх помилуйте извините право конечно знаешь"
)
_LONGEST_TAG, _LONGEST_CROSSED = 9, 22


class _Turn(NamedTuple):
    """A paragraph of dialogue with one tag: `speech`, a dash, `tag`, and `rest` from the mark that ends the tag."""

    speech: list[Word]
    dash: Word
    tag: list[Word]
    rest: list[Word]

    @property
    def resumed(self) -> list[Word]:
        """The speech after the tag."""
        resumes = len(self.rest) > 3 and self.rest[1].form == DASH and self.rest[2].readings[0].known
        resumes = resumes and not self.rest[2].is_mark
        return self.rest[2:] if resumes and self.rest[0].form in (".", ",", ":", ";") else []

    def suits(self, last_mark: Word) -> bool:
        """Whether the tag only says who speaks and how, and may follow words that end in this mark."""
        verbs = [word for word in self.tag if word.pos == "VERB"]
        if len(verbs) != 1 or len(self.tag) > _LONGEST_TAG or self.tag[-1].is_mark:
            return False
        if any(word.form in ("и", "наконец", "вдруг") or word.has("GRND", "perf") for word in self.tag):
            return False
        return verbs[0].lemma in SAYING or (last_mark.form == "?" and verbs[0].lemma in ("спросить", "спрашивать"))


def _turn(dash: Word, sentence: Sentence) -> _Turn | None:
    if dash.before or not (sentence.opens_paragraph and sentence.in_dialogue):
        return None
    words, tags, following = sentence.words[1:], set(sentence.tags), sentence.following
    while following and not following.opens_paragraph:
        words, tags, following = words + following.words, tags | following.tags, following.following
    start = next((place for place, word in enumerate(words) if word.index in tags), 0)
    end = next((place for place in range(start, len(words)) if words[place].index not in tags), len(words))
    if start < 3 or words[0].is_mark or any(word.form == DASH for word in words[: start - 1]):
        return None
    end -= 1 + (words[end - 1].form == DASH)
    return _Turn(words[: start - 1], words[start - 1], words[start:end], words[end:]) if end > start else None


def _last_utterance(words: list[Word]) -> list[Word]:
    stops = [place for place, word in enumerate(words[:-1]) if word.form in STOPS]
    return words[stops[-1] + 1 :] if stops else words


def _first_utterance(words: list[Word]) -> list[Word]:
    return words[: next((place + 1 for place, word in enumerate(words) if word.form in (*STOPS, DASH)), len(words))]


def _is_opener(words: list[Word]) -> bool:
    return all(word.is_mark or word.form in _OPENERS for word in words)


def _is_whole(words: list[Word]) -> bool:
    parts = parts_of(words)
    waits = any(word.form in ("хотя", "хоть", "только", "так", "такой", "то", "того", "том", "тем") for word in words)
    return bool(parts) and is_main(parts[-1]) and not waits and not any(map(is_subordinate, parts)) and len(words) > 3


@RULES.at(DASH)
def full_stop_after_tag(dash: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«— Нет, — сказал он, — я не приду» becomes «— Нет, — сказал он. — Я не приду»."""
    turn = _turn(dash, sentence)
    if not turn or not turn.resumed or turn.rest[0].form == ".":
        return
    said, first = _last_utterance(turn.speech), turn.resumed[0]
    parts = parts_of(_first_utterance(turn.resumed))
    main = next((part for part in parts if has_predicate(part)), None)
    opens = bool(main and is_main(main) and (stands_alone(main) or any(word.has("impr") for word in main)))
    if said[-1].form in ("!", "?") or (
        opens and first.form not in ("то", "так") and (_is_opener(said) or _is_whole(said))
    ):
        if turn.rest[0].form != ":" or sum(word.pos == "VERB" for word in turn.tag) == 1:
            yield Proposal([replace(turn.rest[0], first, f". {DASH} {capitalised(first.text)}")], 0.6)


@RULES.at(DASH)
def comma_after_tag(dash: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«— Нет, — сказал он. — Я не приду» becomes «— Нет, — сказал он, — я не приду»."""
    turn = _turn(dash, sentence)
    if not turn or not turn.resumed or turn.rest[0].form == "," or sum(w.pos == "VERB" for w in turn.tag) != 1:
        return
    said, first, resumed = _last_utterance(turn.speech), turn.resumed[0], _first_utterance(turn.resumed)
    if turn.rest[0].form != ".":
        if first.text.islower():
            yield Proposal([replace(turn.rest[0], turn.rest[0], ",")], 0.6)
    elif said[-1].form == "," and word_count(said) <= 8 and resumed[-1].form != "?":
        if _is_opener(said) or first.pos == "NPRO" or first.form in ("но", "а", "это", "ведь", "только"):
            yield Proposal([replace(turn.rest[0], first, f", {DASH} {inside_sentence(first)}")], 0.9)
    elif said[-1].form in ("!", "?") and context.register.dated:
        yield Proposal([replace(turn.rest[0], first, f", {DASH} {inside_sentence(first)}")], 1.3)


@RULES.at(DASH)
def speech_tag_to_end(dash: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«— Да, — сказал он. — Я приду.» becomes «— Да. Я приду, — сказал он.»"""
    turn = _turn(dash, sentence)
    if not turn or not (resumed := turn.resumed) or len(resumed) > _LONGEST_CROSSED:
        return
    mark, end, first = turn.speech[-1], resumed[-1], resumed[0]
    if end.form not in STOPS or end.before.is_mark or mark.before.is_mark or not turn.suits(end):
        return
    if any(word.form == DASH for word in resumed) or (end.form == "?") != (mark.form == "?"):
        return
    if mark.form == "," and turn.rest[0].form != ".":
        # With the tag gone, only a comma that the speech needs for itself may stay.
        said = _last_utterance(turn.speech)
        if not (
            _is_opener(said) or (_is_whole(said) and (first.form in ("но", "а", "что") or first.is_subject_pronoun))
        ):
            return
        gap = Patch(mark.start, turn.rest[1].end, ",", mark.index, first.index)
    else:
        gap = replace(mark, first, f"{'.' if mark.form == ',' else mark.text} {capitalised(first.text)}")
    tag = context.passage.between(turn.tag[0], turn.tag[-1])
    yield Proposal([gap, replace(end, end, f"{',' if end.form == '.' else end.text} {DASH} {tag}.")], 1.0)


@RULES.at(DASH)
def speech_tag_to_middle(dash: Word, sentence: Sentence, context: Context) -> Iterator[Proposal]:
    """«— Да. Я приду, — сказал он.» becomes «— Да, — сказал он. — Я приду.»"""
    turn = _turn(dash, sentence)
    if not turn or [word.form for word in turn.rest] != ["."] or len(turn.speech) > 2 * _LONGEST_CROSSED:
        return
    end = turn.speech[-1]
    if end.before.is_mark or end.form not in (",", *STOPS):
        return
    tag = context.passage.between(turn.tag[0], turn.tag[-1])
    gone = replace(end, turn.rest[0], "." if end.form == "," else end.text)
    for place, mark in enumerate(turn.speech[:-3]):
        first = turn.speech[place + 1]
        if not mark.is_mark or mark.before.is_mark or first.is_mark:
            continue
        if mark.form in STOPS and mark.form != ELLIPSIS and first.text[0].isupper():
            if turn.suits(mark):
                yield Proposal(
                    [replace(mark, mark, f"{',' if mark.form == '.' else mark.text} {DASH} {tag}. {DASH}"), gone], 1.0
                )
            return
        said = turn.speech[: place + 1]
        breaks = (_is_opener(said) and len(first.clause()) > 2) or (_is_whole(said) and first.form in COORDINATORS)
        if mark.form == "," and breaks and turn.suits(end) and not any(word.form in STOPS for word in said):
            yield Proposal([insert_after(mark, f"{DASH} {tag}, {DASH}"), gone], 1.0)
            return
