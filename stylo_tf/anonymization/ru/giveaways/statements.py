"""What writers say of themselves: job, tenure, age, family, health, town and gender."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache

from stylo_tf.anonymization.engine.sentence import EDGE, Sentence, Word
from stylo_tf.anonymization.ru.giveaways.classes import classes_of, lists
from stylo_tf.anonymization.ru.giveaways.clues import Clue
from stylo_tf.anonymization.ru.giveaways.facts import find_names
from stylo_tf.anonymization.ru.giveaways.narrator import gender_clues, narration, writers_predicates
from stylo_tf.anonymization.ru.giveaways.patterns import Labels, Pattern
from stylo_tf.anonymization.ru.syntax.grammar import ATTRIBUTES
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.anonymization.ru.syntax.word_classes import DATA

_EDGE_LABELS = frozenset({"PNCT"})
_FIRST_PERSON = frozenset(["я", "мой", "мы", "наш"])
_OTHERS = frozenset(["его", "ее", "их", "ваш", "твой", "чей", "чужой", "каждый", "любой", "какой-то", "чей-то"])
_VERBAL = ("VERB", "INFN", "PRED", "ADJS", "PRTS")
_MOST_TRAILING = 4
_PLAIN_AGE = re.compile(r"([2-8])[1-9](?: (?:лет|года?))?")
_PLAIN_TENURE = re.compile(r"(?:(?:уже|почти|вот) )?(?!пол)\S+(?: \S+)? (?:лет|год)", re.IGNORECASE)


@cache
def _patterns() -> list[tuple[str, Pattern]]:
    written = tomllib.loads((DATA / "giveaways" / "statements.toml").read_text(encoding="utf-8"))
    return [(kind, Pattern(pattern)) for kind, patterns in written.items() for pattern in patterns]


def _is_writers(noun: Word, is_personal: bool, predicates: set[Word]) -> bool:
    """A relative or an illness is the writer's, unless the sentence gives it to somebody else."""
    modifiers = [noun.before, noun.before.before] if noun.before.pos in ATTRIBUTES else [noun.before]
    if any(word.lemma in ("мой", "наш") for word in modifiers):
        return True
    if any({word.form, word.lemma} & _OTHERS for word in modifiers):
        return False
    if noun.after.has("anim", "gent") and noun.after.head is noun:
        return False
    clause = noun.clause()
    owners = [word.after for word in clause if word.form == "у" and word.after is not noun]
    if any(owner.lemma in _FIRST_PERSON for owner in owners) or not predicates.isdisjoint(clause):
        return True
    people = (word for word in clause if word is not noun and (word.has("anim") or word.has("NPRO", "3per")))
    if any(word in owners or (word.relation == "nsubj" and "@kin" not in classes_of(word)) for word in people):
        return False
    return is_personal or noun.has("sing") or noun.before.pos == "NUMR" or "@twins" in classes_of(noun)


def _is_first_person(word: Word, predicates: set[Word]) -> bool:
    return not word.frozen and (word.lemma in _FIRST_PERSON or word in predicates)


def _is_third_person(word: Word) -> bool:
    is_somebody = word.has("NPRO", "3per") or (word.is_name and word.has("anim")) or word.has("anim", "nomn")
    return is_somebody or (word.before.form == "у" and word.has("anim"))


def _is_personal(sentence: Sentence, predicates: set[Word]) -> bool:
    return any(_is_first_person(word, predicates) for word in sentence.words)


def _labelled(
    sentence: Sentence, parsed: ParsedText, predicates: set[Word], named: dict[int, str], after_writer: bool
) -> list[Labels]:
    """`after_writer` says that the sentence before was in the first person."""
    is_personal = _is_personal(sentence, predicates)
    # People leave «я» out: what is said of nobody in particular is said of themselves.
    is_unowned = not any(_is_third_person(word) for word in sentence.words)
    labelled, is_by_writer, is_verbless = [], False, False
    for word in sentence.words:
        if word.before.is_mark:
            clause = word.clause()
            is_by_writer = any(_is_first_person(other, predicates) for other in clause)
            is_verbless = not any(other.pos in _VERBAL for other in clause)
        labels = {word.form, word.pos, *(classes := classes_of(word))}
        labels.update(
            *((reading.lemma, *reading.grammemes) for reading in word.readings[:3] if reading.pos == word.pos)
        )
        labels.update(lists()["verbs_like_nouns"].get(word.form, "").split() if word in predicates else ())
        flags = {
            "WORD": not word.is_mark,
            "@me": word in predicates,
            "@personal": is_personal,
            "@near": is_personal or after_writer,
            "@by_writer": is_by_writer,
            "@unlisted": not word.readings[0].known and not classes,
            "@latin": word.form.isascii() and word.form.isalpha(),
            "@verbless": is_verbless,
            "@maybe_place": any("Geox" in reading.grammemes for reading in parsed.readings(word.form)),
            "@unowned": is_unowned,
            "@opens": word.before.is_mark,
            "@mine": word.pos in ("NOUN", "UNKN")
            and (classes or word.lemma in ("стаж", "выслуга", "болезнь"))
            and _is_writers(word, is_personal, predicates),
            f"@{named.get(word.start)}": word.start in named,
        }
        labelled.append(frozenset(labels.union(flag for flag, holds in flags.items() if holds)))
    return labelled


def _whole_phrase(first: Word, last: Word) -> tuple[Word, Word]:
    """Takes in a noun's adjectives before it, and its genitives and name after it."""
    while first.pos in ("NOUN", *ATTRIBUTES) and first.before.pos in ATTRIBUTES and not first.before.has("Apro"):
        first = first.before
    end = last
    for word, _ in zip(last.following() if last.pos == "NOUN" else (), range(_MOST_TRAILING), strict=False):
        if not (word.is_name or (word.has("gent") and word.pos in ("NOUN", *ATTRIBUTES))):
            break
        end = word if word.pos not in ATTRIBUTES else end
    return first, end


def _blurred(kind: str, first: Word, last: Word, text: str) -> str | None:
    """A wording that fits more people, where one can stand in the same place."""
    if kind == "age" and first.before.form in ("мне", "уже") and (age := _PLAIN_AGE.fullmatch(text)):
        return f"за {age[1]}0"
    is_bare = first.before.pos != "PREP" and first.pos != "PREP" and last.after.form != "назад"
    is_bare = is_bare and not any(word.has("gent") for word in (first, last.before) if word.pos in ("NUMR", "ADJF"))
    if kind == "tenure" and is_bare and _PLAIN_TENURE.fullmatch(text) and first.form not in ("первый", "лет"):
        return "Не первый год" if text[0].isupper() else "не первый год"
    if kind == "family" and first.pos == "NUMR" and first.has("accs") and first.after is last and last.form == "детей":
        return "детей"
    if kind == "job" and first.before.lemma == "работать" and last.after.pos != "PREP":
        jobs = {word.lemma for word in (first, first.after, last)}
        return next((field for field, listed in lists()["fields"].items() if jobs & set(listed.split())), None)
    return None


def _statements_in(sentence: Sentence, labelled: list[Labels], parsed: ParsedText) -> Iterator[Clue]:
    words: Sequence[Word] = [EDGE, *sentence.words, EDGE]
    labelled = [_EDGE_LABELS, *labelled, _EDGE_LABELS]
    present = frozenset().union(*labelled)
    for kind, pattern in _patterns():
        for start, end in pattern.spans(labelled, present):
            first, last = _whole_phrase(words[start], words[end - 1])
            if not (parsed.quoted[first.start] and parsed.quoted[words[start - 1].start]):
                text = parsed.text[first.start : last.end]
                # Nearly everybody has parents, so the bare word tells little.
                strength = 0.55 if first is last and "@elder" in labelled[start] else 1.0
                yield Clue(kind, first.start, last.end, _blurred(kind, first, last, text), strength)


def find_statements(parsed: ParsedText) -> Iterator[Clue]:
    """Clues of one kind may overlap."""
    starts = parsed.tokens.starts
    named: dict[int, str] = {
        start: entity.kind
        for entity in find_names(parsed)
        for start in starts[slice(*starts.searchsorted(entity[:2]))].tolist()
    }
    for passage in parsed.passages():
        sentences = list(narration(passage.sentences))
        predicates, after_writer = writers_predicates(sentences), True
        for sentence in sentences:
            yield from gender_clues(sentence.words, predicates)
            yield from _statements_in(sentence, _labelled(sentence, parsed, predicates, named, after_writer), parsed)
            after_writer = _is_personal(sentence, predicates)
