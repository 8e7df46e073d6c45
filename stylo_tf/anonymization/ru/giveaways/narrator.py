"""Which verbs are the writer's own, with or without «я», and which words show the writer's gender."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from stylo_tf.anonymization.engine.sentence import EDGE, Sentence, Word
from stylo_tf.anonymization.ru.giveaways.classes import classes_of, lists
from stylo_tf.anonymization.ru.giveaways.clues import Clue

_PREDICATES = ("VERB", "ADJS", "PRTS")
_OF_PLACE = ("ADVB", "PREP")
_EMPHATIC = frozenset(["сам", "сама", "одна", "самой", "самому", "одной", "одному"])
_SUBJECT_WORDS = frozenset(["который", "кто", "кто-то", "никто", "каждый", "тот", "этот", "один", "другой", "какой"])


def _gender(word: Word) -> str:
    return next((gender for gender in ("masc", "femn") if word.has(gender, "sing")), "")


def _may_be_subject(word: Word, verb: Word) -> bool:
    is_nominal = word.pos in ("NOUN", "NPRO", "UNKN") or word.lemma in _SUBJECT_WORDS or word.is_name
    if not is_nominal or word.before.pos == "PREP" or word.form == "что":
        return False
    if word.relation.startswith("nsubj") and word.head is verb:
        nominative = [reading.grammemes for reading in word.readings if "nomn" in reading.grammemes]
        fits = {_gender(verb) or "plur", "anim", "NPRO", "ADJF"}
        # «Я купил билет»: the parser often takes such an object for the subject.
        is_object = word.index > verb.index and verb.has("tran") and word.has("inan")
        return word.pos == "UNKN" or (not is_object and any(grammemes & fits for grammemes in nominative))
    if word.pos == "UNKN" or not word.readings[0].known:
        return word.index < verb.index and word.relation.startswith("nsubj")
    fitting = [reading for reading in word.readings if "nomn" in reading.grammemes]
    if verb.has("plur"):
        return any("plur" in reading.grammemes for reading in fitting)
    agrees = any("sing" in found.grammemes and found.grammemes & {_gender(verb), "ms-f", "2per"} for found in fitting)
    # «Мой начальник пришла»: a job's noun takes either gender. A thing after a transitive verb is its object.
    is_person = any({"anim", "sing"} <= reading.grammemes for reading in fitting) and word in verb.clause()
    return is_person or (agrees and not (word.index > verb.index and verb.has("tran") and _gender(verb) == "masc"))


def _subject(verb: Word) -> Word:
    """In the verb's clause, or else the nearest before it."""
    clause = sorted(verb.clause(), key=lambda word: (word.form not in ("я", "мы"), abs(word.index - verb.index)))
    attached = verb.dependents("nsubj")
    speaker = "мы" if verb.has("plur") else "я"
    for word in (*attached, *clause, *verb.preceding()):
        if word.form == speaker or (word.form not in ("я", "мы") and _may_be_subject(word, verb)):
            return word
    return EDGE


def _is_first_person(word: Word) -> bool:
    """The tagger learned from news, and takes «ношу» or «вожу» for a noun even where no noun could stand."""
    if word.pos == "VERB":
        return word.has("1per")
    is_due = word.before.form == "я" or not word.before
    return is_due and word.form in lists()["verbs_like_nouns"]


def _is_somewhere(verb: Word) -> bool:
    """«Была там вчера», «стал мастером»."""
    opens = not verb.before or (verb.before.pos == "ADVB" and not verb.before.before) or verb.after.has("anim", "ablt")
    return verb.lemma in ("быть", "стать") and opens and (verb.after.pos in _OF_PLACE or verb.after.has("anim", "ablt"))


def _is_of_another(verb: Word) -> bool:
    """Though it has no subject."""
    if verb.before.form in ("меня", "мне", "нас", "нам") or verb.after.form in ("меня", "мне", "нас", "нам"):
        return verb.before.before.pos != "PREP"
    if verb.before.before.form == "у" and not verb.before.has("inan") and verb.after.has("inan"):
        return True
    if verb.after.pos == "INFN" and verb.lemma in ("стать", "мочь"):
        return verb.after.form == "быть"
    if verb.lemma == "пройти":
        return not any(word.has("accs") and not word.has("nomn") for word in verb.clause())
    return "@of_things" in classes_of(verb) and not _is_somewhere(verb)


def _continues_another(verb: Word, previous: Sentence | None) -> bool:
    """Whether the sentence before had a subject of this gender, other than the writer."""
    subjects = [word for word in previous.words if word.relation == "nsubj"] if previous else []
    people = [word for word in subjects if word.has("anim") or word.pos == "NPRO"]
    return bool(people) and people[-1].form != "я" and _gender(people[-1]) == _gender(verb)


def narration(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """All but dialogue. A dash before a small letter opens an item of a list."""
    is_spoken = False
    for sentence in sentences:
        if sentence.opens_paragraph:
            is_spoken = sentence.in_dialogue and not sentence.first.text.islower()
        if not is_spoken:
            yield sentence


def writers_predicates(sentences: Sequence[Sentence]) -> set[Word]:
    """A subject left unsaid is the writer, unless its gender is not the one that «я» has."""
    sure: set[Word] = set()
    unsaid: set[Word] = set()
    for previous, sentence in zip([None, *sentences], sentences, strict=False):
        for word in sentence.words:
            if word.frozen:
                continue
            if _is_first_person(word):
                sure.add(word)
            elif word.pos not in _PREDICATES or (word.pos == "VERB" and not word.has("past")):
                continue
            elif (subject := _subject(word)).form in ("я", "мы"):
                is_near = subject in word.clause() or word.pos == "VERB" or "@of_people" in classes_of(word)
                sure.update([word] if is_near and not word.has("neut") else [])
            elif not subject and _gender(word) and not _is_of_another(word):
                follows = not sentence.opens_paragraph and _continues_another(word, previous)
                unsaid.update(
                    [word] if not follows and (word.pos == "VERB" or "@of_people" in classes_of(word)) else []
                )
            elif not subject and word.has("plur", "past") and word.lemma in ("переехать", "жить", "развестись"):
                sure.add(word)
    votes = Counter(_gender(word) for word in [*sure, *sure, *sure, *unsaid] if _gender(word))
    gender = max(sorted(votes), key=votes.__getitem__, default="")
    return {word for word in sure | unsaid if _gender(word) in ("", gender)}


def _without_gender(word: Word) -> Clue | None:
    wording = lists()["genderless"].get(word.lemma, "")
    first = word.before if word.before.form == "я" else word
    stands_first = first.before.is_mark or first.before.pos == "CONJ"
    fits = word.after.pos == "INFN" if wording.endswith("+") else word.after.is_mark
    # Another verb of the sentence may lean on the same «я».
    shares_subject = any(other.pos in _PREDICATES and other.head is word for other in word.dependents("conj"))
    if not (wording and stands_first and fits) or shares_subject:
        return None
    wording = wording.rstrip("+")
    return Clue("gender", first.start, word.end, wording.capitalize() if first.text.istitle() else wording)


def _describes_writer(word: Word) -> bool:
    """«Я же не дура», «я довольно спокойная», «меня считают виноватой»."""
    earlier = (other for other in word.preceding() if other.pos not in ("PRCL", "ADVB") and other.form != "—")
    before = next(earlier, EDGE)
    if word.pos == "NOUN":
        return before.form == "я" and word.has("nomn") and "@gendered" in classes_of(word)
    if word.pos not in ("ADJF", "PRTF") or word.has("Apro") or word.after.pos in ("NOUN", "ADJF"):
        return False
    if not word.has("ablt"):
        return before.form == "я" and word.has("nomn")
    return before.before.has("1per") if before.form == "себя" else before.pos == "VERB" and before.before.form == "меня"


def gender_clues(words: Iterable[Word], predicates: set[Word]) -> Iterator[Clue]:
    for word in words:
        if word in predicates and _gender(word):
            first = word.before if word.before.form == "я" else word
            yield _without_gender(word) or Clue("gender", first.start, word.end)
        elif word.form in _EMPHATIC and not word.frozen:
            beside_writer = word.before.form in ("я", "мне") or word.after.form == "я"
            beside_verb = word.has("nomn") and not predicates.isdisjoint((word.before, word.after))
            if (beside_writer or beside_verb) and word.after.pos not in ("NOUN", "ADJF"):
                yield Clue("gender", word.start, word.end)
        elif _gender(word) and not word.frozen and _describes_writer(word):
            yield Clue("gender", word.start, word.end)
