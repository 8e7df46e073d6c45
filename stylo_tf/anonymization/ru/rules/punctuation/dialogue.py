"""Swaps the mark that ends a speech tag in the middle of a speech."""

from typing import NamedTuple

from stylo_tf.anonymization.ru.rules import families
from stylo_tf.anonymization.ru.rules.kit import (
    DASH,
    STOPS,
    Context,
    Proposal,
    Proposals,
    Rules,
    Sentence,
    Word,
    capitalised,
    has_form,
    has_predicate,
    inside_sentence,
    is_main,
    is_subordinate,
    outside_dialogue,
    parts_of,
    replace,
    stands_alone,
    word_count,
    word_set,
)

RULES = Rules(families.PUNCTUATION)

_OPENERS = word_set(
    "да нет ну хорошо ладно послушай послушайте слушай ах ох эх помилуйте извините право конечно знаешь"
)
_PROMISING = word_set("хотя хоть только так такой то того том тем")


class _Turn(NamedTuple):
    """What was `said` last before a paragraph's first tag, the `mark` that ends the tag, and what is `resumed`."""

    said: list[Word]
    tag: list[Word]
    mark: Word
    resumed: list[Word]

    @property
    def only_opens(self) -> bool:
        return all(word.is_mark or word.form in _OPENERS for word in self.said)

    @property
    def has_one_verb(self) -> bool:
        return sum(word.pos == "VERB" for word in self.tag) == 1


def _turn(dash: Word, sentence: Sentence) -> _Turn | None:
    if dash.before or not sentence.opens_paragraph:
        return None
    words, tags, following = sentence.words[1:], set(sentence.tags), sentence.following
    while following and not following.opens_paragraph:
        words, tags, following = words + following.words, tags | following.tags, following.following
    dashes = [place for place, word in enumerate(words) if word.form == DASH]
    if len(dashes) < 2 or dashes[0] < 2 or words[dashes[0] + 1].index not in tags:
        return None
    speech, (*tag, mark), rest = words[: dashes[0]], words[dashes[0] + 1 : dashes[1]], words[dashes[1] + 1 :]
    if len(rest) < 2 or rest[0].is_mark or not rest[0].readings[0].known or mark.form not in (".", ",", ":", ";"):
        return None
    start = max((place + 1 for place, word in enumerate(speech[:-1]) if word.form in STOPS), default=0)
    end = next((place + 1 for place, word in enumerate(rest) if word.form in (*STOPS, DASH)), len(rest))
    return _Turn(said=speech[start:], tag=tag, mark=mark, resumed=rest[:end])


def _is_whole(words: list[Word]) -> bool:
    parts = parts_of(words)
    return len(words) > 3 and any(map(is_main, parts[-1:])) and not any(map(is_subordinate, parts))


@RULES.at(DASH, unless=[outside_dialogue])
def full_stop_after_tag(dash: Word, sentence: Sentence, context: Context) -> Proposals:
    """«— Нет, — сказал он, — я не приду» becomes «— Нет, — сказал он. — Я не приду»."""
    turn = _turn(dash, sentence)
    if not turn or turn.mark.form == "." or (turn.mark.form == ":" and not turn.has_one_verb):
        return
    first, main = turn.resumed[0], next(filter(has_predicate, parts_of(turn.resumed)), None)
    opens = main and is_main(main) and (stands_alone(main) or any(word.has("impr") for word in main))
    finished = turn.only_opens or (_is_whole(turn.said) and not has_form(turn.said, *_PROMISING))
    if turn.said[-1].form in ("!", "?") or (opens and finished and first.form not in ("то", "так")):
        yield Proposal([replace(turn.mark, first, f". {DASH} {capitalised(first.text)}")], 0.6)


@RULES.at(DASH, unless=[outside_dialogue])
def comma_after_tag(dash: Word, sentence: Sentence, context: Context) -> Proposals:
    """«— Нет, — сказал он. — Я не приду» becomes «— Нет, — сказал он, — я не приду»."""
    turn = _turn(dash, sentence)
    if not turn or turn.mark.form == "," or not turn.has_one_verb:
        return
    first = turn.resumed[0]
    joined = [replace(turn.mark, first, f", {DASH} {inside_sentence(first)}")]
    if turn.mark.form != ".":
        if first.text.islower():
            yield Proposal([replace(turn.mark, turn.mark, ",")], 0.6)
    elif turn.said[-1].form in ("!", "?"):
        yield Proposal(joined, 1.3)
    elif turn.said[-1].form == "," and word_count(turn.said) <= 8 and turn.resumed[-1].form != "?":
        if turn.only_opens or first.pos == "NPRO" or first.form in ("но", "а", "это", "ведь", "только"):
            yield Proposal(joined, 0.9)
