"""What stands on the two sides of a mark, and how the two relate."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from stylo_tf.anonymization.engine.sentence import EDGE, Sentence, Word
from stylo_tf.anonymization.ru.syntax.clauses import (
    CONDITIONAL,
    COORDINATORS,
    NEGATIONS,
    SUBORDINATORS,
    agrees_as_subject,
    has_own_subject,
    has_predicate,
    is_enclosed,
    is_finite,
    word_count,
)
from stylo_tf.text.tokens import STOPS
from stylo_tf.text.typography import CLOSING_QUOTE, DASH, OPENING_QUOTE


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ENDS = frozenset({*STOPS, ";"})
CONTRASTS = _words("но однако зато")
# Deeper inside a clause, these are adverbs or nouns.
_WEAK_SUBORDINATORS = _words("раз лишь точно едва хоть словно будто")
# These promise a second half, which must stay in the sentence.
_FIRST_HALVES = _words("хотя хоть пусть пускай стоило едва успел успела успели успеет столько")
_ASIDES = _words(
    "кажется казалось может быть должно разумеется видно видишь видите знаешь знаете понимаешь понимаете говорят "
    "говорит говорю бывало значит стало право правда конечно впрочем наконец верно вероятно признаюсь помню например "
    "пожалуйста пожалуй кстати видимо наверное по-видимому очевидно словом напротив однако ли глядишь"
)
_ANNOUNCING = _words(
    "так такой таков вот следующий один сказать говорить думать подумать отвечать ответить слово знать видеть помнить "
    "казаться чувствовать понять понимать надеяться верить полагать уверенный уверить слышать смотреть глядеть "
    "посмотреть мысль вопрос спросить писать написать решить бояться заметить вспомнить оказаться значить ясно "
    "повторять узнать услышать увидеть информация новость состояние картина правило условие спорить"
)
_STATES = _words(
    "обрадоваться испугаться удивиться смутиться растеряться рассердиться ошибиться ошибаться волноваться торопиться "
    "спешить устать вздрогнуть побледнеть покраснеть повезти измениться перемениться расстроиться обидеться "
    "беспокоиться недоумевать торжествовать удаться сбыться оправдаться жалеть оцепенеть замереть преобразиться"
)
_CAUSING = _words(
    "позволять позволить привести приводить вызвать вызывать означать свидетельствовать создавать обеспечивать "
    "способствовать помешать мешать затруднять усложнять снижать повышать увеличивать облегчать подтверждать повлечь "
    "придавать доказывать заставить заставлять противоречить нарушать радовать огорчать удивить раздражать"
)
_PERCEIVING = _words("узнать понять вспомнить заметить увидеть услышать почувствовать догадаться забыть привыкнуть")
_TIME_SHIFTS = _words(
    "потом затем вдруг наконец тогда после через теперь скоро вскоре однажды тут между сначала тоже также же все-таки "
    "поэтому потому впрочем однако даже опять снова тотчас зато сейчас сегодня завтра вчера"
)


def parts_of(words: Iterable[Word]) -> list[list[Word]]:
    """The runs of words from mark to mark. Quotation marks part nothing."""
    kept = (word for word in words if word.form not in (OPENING_QUOTE, CLOSING_QUOTE))
    return [list(run) for is_mark, run in groupby(kept, lambda word: word.is_mark) if not is_mark]


def is_subordinate(part: Sequence[Word]) -> bool:
    opening = 1 + (part[0].form in COORDINATORS)
    return any(
        (word.form in SUBORDINATORS or word.lemma in SUBORDINATORS)
        and (place < opening or word.form not in _WEAK_SUBORDINATORS)
        for place, word in enumerate(part)
    )


def is_aside(part: Sequence[Word]) -> bool:
    return all(word.form in _ASIDES or word.form in COORDINATORS for word in part)


def is_main(part: Sequence[Word]) -> bool:
    """Whether a run of words holds a predicate that hangs on no conjunction of its own."""
    states = has_predicate(part) or (len(part) > 1 and any(word.form == "нет" for word in part))
    return states and not is_subordinate(part) and not is_aside(part)


def stands_alone(part: Sequence[Word]) -> bool:
    """Whether a clause borrows no subject: it has its own, or needs none."""
    if has_own_subject(part):
        return True
    for word in part:
        neuter = is_finite(word) and word.has("past", "neut")
        if (word.pos == "PRED" and word.sure) or (word.form == "нет" and len(part) > 2) or neuter:
            return not neuter or any(other.has("NPRO", "datv") or other.form in ("это", "у") for other in part)
    return False


def announces(part: Sequence[Word]) -> bool:
    """Whether a clause may be waiting for the next to complete it, as «я знаю» is."""
    verbs = [word for word in part if word.pos in ("VERB", "INFN", "GRND")]
    has_object = any(word.pos in ("NOUN", "NPRO") and word.relation in ("obj", "obl", "iobj") for word in part)
    return any(word.lemma in _ANNOUNCING for word in part) or bool(verbs and verbs[-1].has("tran") and not has_object)


def _promises_more(word: Word) -> bool:
    opens = word.before.is_mark or word.before.form in ("не", "как", "лишь", *COORDINATORS)
    return word.form in _FIRST_HALVES or word.form == ":" or (opens and word.form in ("только", "чуть", "чем", "стоит"))


def tells_consequence(verb: Word) -> bool:
    """Whether «что» or «это» before this verb stands for a whole statement: «…, что позволяет…»."""
    return verb.lemma in _CAUSING and is_finite(verb) and (verb.has("past", "neut") or verb.has("3per", "sing"))


def finite_verbs(words: Iterable[Word]) -> list[Word]:
    return list(filter(is_finite, words))


def subject_of(part: Sequence[Word]) -> Word | None:
    """The subject that stands before a clause's first verb."""
    verb = next(filter(is_finite, part), EDGE)
    earlier = (word for word in part if word.index < verb.index)
    subjects = (word for word in earlier if word.is_subject_pronoun or word.relation == "nsubj")
    return next((word for word in subjects if agrees_as_subject(word, verb)), None)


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
    def elaborates(self) -> bool:
        """Whether the right side dwells on what the left tells, and does not move the story on."""
        if not (self.parts_two_clauses and self.left_ends_in_main) or self.end.form == "?":
            return False
        if any(word.form in _TIME_SHIFTS for word in self.after[0]) or self.has_any(*CONDITIONAL):
            return False
        # «Вы спешите, я жду» sets two people against each other.
        speakers = {word.form for word in (*self.before[-1], self.next) if word.form in ("я", "мы", "ты", "вы")}
        if self.next.form in speakers and len(speakers) > 1:
            return False
        verbs = finite_verbs(self.after[0])
        return not any(verb.has("impr") or (verb.has("perf") and verb.lemma not in _PERCEIVING) for verb in verbs)

    @property
    def explains(self) -> bool:
        """Whether the left side names a state or a refusal, and the right gives its grounds or details."""
        if not self.elaborates:
            return False
        last = next(part for part in reversed(self.before) if is_main(part))
        judges = any(word.pos in ("ADJS", "PRED") and word.sure for word in last)
        return judges or any(word.form in NEGATIONS or word.lemma in _STATES for word in last)

    @property
    def is_one_episode(self) -> bool:
        """Whether the sides are tied by a pronoun, or too brief and bare to be separate items of news."""
        if any(word.has("3per") and word.pos == "NPRO" for word in self.after[0]):
            return True
        reports = any(word.is_name or word.pos == "NUMB" for word in (*self.left, *self.right))
        return not reports and max(word_count(self.left), word_count(self.right)) <= 6

    @property
    def is_sequel(self) -> bool:
        """Whether one past event follows another, so that «и» may stand between them."""
        if not (self.parts_two_clauses and self.left_ends_in_main) or self.end.form not in (".", ";"):
            return False
        first, second = finite_verbs(self.left), finite_verbs(self.after[0])
        if not first or not second or self.has_any("и", "а", "да", "же", "тоже", "ведь", *CONTRASTS, *NEGATIONS):
            return False
        subject = subject_of(self.after[0])
        if not subject or any(word.pos == "NUMB" or word.lemma in ("сам", *_TIME_SHIFTS) for word in self.after[0]):
            return False
        # «И» brings in someone new.
        same_one = subject.is_subject_pronoun and agrees_as_subject(subject, first[-1]) and subject.has("3per")
        if same_one or any(word.lemma == subject.lemma for word in self.left) or len(self.before) > 2:
            return False
        # A new place or time starts another episode.
        if self.next.pos == "PREP" and not self.next.after.has("3per"):
            return False
        events = all(verb.has("perf", "past") and verb.lemma not in _ANNOUNCING for verb in (first[-1], second[0]))
        return events and first[-1].lemma not in _STATES and not self.has_any("уже", "давно", "еще", *CONDITIONAL)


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
