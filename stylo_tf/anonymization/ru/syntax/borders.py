"""What stands on the two sides of a mark, and how the two relate."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from stylo_tf.anonymization.engine.sentence import EDGE, Sentence, Word
from stylo_tf.anonymization.ru.syntax.clauses import (
    CONDITIONAL,
    CONTRASTS,
    COORDINATORS,
    has_own_subject,
    has_predicate,
    is_aside,
    is_enclosed,
    is_main,
    is_subordinate,
    parts_of,
    stands_alone,
    word_count,
)
from stylo_tf.anonymization.ru.syntax.word_classes import word_set
from stylo_tf.text.tokens import STOPS
from stylo_tf.text.typography import DASH

ENDS = frozenset({*STOPS, ";"})
# These promise a second half, which must stay in the sentence.
_FIRST_HALVES = word_set("хотя хоть пусть пускай стоило едва успел успела успели успеет столько")
_ANNOUNCING = word_set(
    "так такой таков вот следующий один сказать говорить думать подумать отвечать ответить слово знать видеть помнить "
    "казаться чувствовать понять понимать надеяться верить полагать уверенный уверить слышать смотреть глядеть "
    "посмотреть мысль вопрос спросить писать написать решить бояться заметить вспомнить оказаться значить ясно "
    "повторять узнать услышать увидеть информация новость состояние картина правило условие спорить"
)


def announces(part: Sequence[Word]) -> bool:
    """Whether a clause may be waiting for the next to complete it, as «я знаю» is."""
    verbs = [word for word in part if word.pos in ("VERB", "INFN", "GRND")]
    has_object = any(word.pos in ("NOUN", "NPRO") and word.relation in ("obj", "obl", "iobj") for word in part)
    return any(word.lemma in _ANNOUNCING for word in part) or bool(verbs and verbs[-1].has("tran") and not has_object)


def _promises_more(word: Word) -> bool:
    opens = word.before.is_mark or word.before.form in ("не", "как", "лишь", *COORDINATORS)
    return word.form in _FIRST_HALVES or word.form == ":" or (opens and word.form in ("только", "чуть", "чем", "стоит"))


@dataclass(frozen=True)
class Border:
    """`left` and `right` run from `mark` to the nearest stop or semicolon, past speech tags. `end` closes `right`."""

    mark: Word
    left: list[Word]
    right: list[Word]
    end: Word

    @property
    def next(self) -> Word:
        return self.right[0]

    @cached_property
    def before(self) -> list[list[Word]]:
        return parts_of(self.left)

    @cached_property
    def after(self) -> list[list[Word]]:
        return parts_of(self.right)

    @property
    def shorter_side(self) -> int:
        return min(word_count(self.left), word_count(self.right))

    def has_any(self, *forms: str) -> bool:
        return any(word.form in forms for word in (*self.left, *self.right))

    @property
    def left_is_whole(self) -> bool:
        """Whether the left side has a main clause, and promises no second half."""
        promises = any(map(_promises_more, self.left))
        if promises or not any(map(is_main, self.before)) or is_aside(self.before[-1]):
            return False
        last = self.before[-1]
        if last[-1].form in COORDINATORS or (last[0].form in CONTRASTS and not has_predicate(last)):
            return False
        first = next(place for place, part in enumerate(self.before) if is_main(part))
        conditional = any(word.form in ("если", "ежели", "коли", "когда", "пока", "как") for word in self.left)
        if conditional and any(map(is_subordinate, self.before[:first])):
            main = self.before[first]
            return main[0].form in ("то", "так") or (stands_alone(main) and main[0].form not in COORDINATORS)
        return True

    @property
    def left_ends_in_main(self) -> bool:
        """Whether no subordinate clause is open at the mark, which the right side might be carrying on."""
        first = next((place for place, part in enumerate(self.before) if is_main(part)), None)
        return first is not None and not any(map(is_subordinate, self.before[first:]))

    @property
    def right_is_whole(self) -> bool:
        opening = self.after[0]
        if is_subordinate(opening):
            fronted = any(word.form in ("если", "ежели", "когда", "хотя", "пока") for word in opening[:2])
            return fronted and any(is_main(part) and stands_alone(part) for part in self.after[1:])
        return any(map(is_main, self.after))

    @property
    def parts_two_clauses(self) -> bool:
        """Whether two main clauses meet at the mark with no conjunction, the second with a subject of its own."""
        opening = self.after[0]
        linked = self.next.form in COORDINATORS or self.next.form in CONTRASTS or self.next.form == "так"
        return not linked and is_main(opening) and stands_alone(opening) and self.left_is_whole

    @property
    def parts_two_statements(self) -> bool:
        """Whether both clauses tell of facts with subjects of their own, and the first does not wait for the second."""
        last, opening = self.before[-1], self.after[0]
        if not self.parts_two_clauses or any(map(is_subordinate, self.before)) or min(len(last), len(opening)) < 3:
            return False
        supposed = any(word.form in CONDITIONAL or word.has("futr") for word in last)
        told = is_main(last) and any(map(stands_alone, self.before)) and not announces(last)
        return told and not supposed and has_own_subject(opening)


def _stretch(words: Iterable[Word], sentence: Sentence) -> tuple[list[Word], Word]:
    """The speaker's words up to a stop or a semicolon, and that mark."""
    found: list[Word] = []
    for word in words:
        if word.form in ENDS:
            return found, word
        in_tag = word.index in sentence.tags or word.after.index in sentence.tags or word.before.index in sentence.tags
        if not in_tag and (word.form != DASH or word.before):
            found.append(word)
    return found, EDGE


def border_at(mark: Word, sentence: Sentence) -> Border | None:
    """The border at a mark between two words, or at the stop between two sentences of a paragraph."""
    return sentence.once(_find_border, mark)


def _find_border(mark: Word, sentence: Sentence) -> Border | None:
    following = sentence if mark.after else sentence.following
    if not following or (not mark.after and following.opens_paragraph):
        return None
    first = mark.after or following.words[0]
    if mark.before.is_mark or first.is_mark or mark.before.index in sentence.tags or is_enclosed(mark):
        return None
    # An unknown word at a sentence's head may be a name, or only have its capital from there.
    if not mark.after and first.is_name and not first.readings[0].known:
        return None
    left, _ = _stretch(mark.preceding(), sentence)
    right, end = _stretch((first, *first.following()), following)
    return Border(mark, left[::-1], right, end) if word_count(left) and word_count(right) else None
