"""Writes what the tables give: corrections, neutral words, and nothing in place of a filler."""

from collections.abc import Iterator
from itertools import islice

from stylo_tf.anonymization.engine.edits import Replacement
from stylo_tf.anonymization.engine.sentence import Sentence, Word
from stylo_tf.anonymization.ru.levelling.fixes import Fix, can_open, cased_like, fix, joint_fix, listed, opening_with
from stylo_tf.anonymization.ru.levelling.tables import Match, Table
from stylo_tf.anonymization.ru.syntax.clauses import has_predicate, has_subordinator, word_count
from stylo_tf.anonymization.ru.syntax.grammar import VARYING_PREPOSITIONS, preposition_before
from stylo_tf.anonymization.ru.syntax.parser import ParsedText

ERRORS, SHORTENED, FILLERS, NEUTRAL = map(Table, ("errors", "shortened", "fillers", "neutral"))
_CONJUNCTIONS = frozenset({"и", "а", "но", "или", "хотя", "поэтому", "что", "если", "зато"})
_ECHO_DISTANCE = 12
_SHORTEST_SENTENCE = 3


def _pause_after_cut(before: Word, after: Word) -> str | None:
    """What is left between two words once a phrase and both its commas are gone. None where that is not sure."""
    if before.is_mark or after.is_mark:
        return None
    left, right = before.clause(), after.clause()
    if before.form in _CONJUNCTIONS:
        return None if after.form in listed("clause_conjunctions") or after.pos == "GRND" else " "
    if after.form in listed("clause_conjunctions") or after.lemma == "который":
        return ", "
    if any(word.pos in ("GRND", "PRTF") for word in (*left[:2], *right[:2])) or after.pos == "CONJ":
        return None
    if has_predicate(left):
        if has_predicate(right):
            return ", "
        # «шучу, конечно, на снимке туман»
        has_subject = any(word.pos == "NOUN" and word.has("nomn") for word in right)
        return " " if before.pos == "VERB" and not has_subject else None
    opens_clause = not left[0].before or left[0].form in _CONJUNCTIONS or has_subordinator(left[:1])
    return " " if (opens_clause and has_predicate(right)) or before.pos == "NPRO" or before.form == "это" else None


def _with_preposition(match: Match, written: str) -> list[Replacement]:
    first, last = match.first, match.last
    start = first.before.end if written.startswith(",") else first.start
    parts = [Replacement(start, last.end, cased_like(first.text, written))]
    if first.before.form in VARYING_PREPOSITIONS:
        preposition = cased_like(first.before.text, preposition_before(first.before.form, written.split()[0]))
        if preposition != first.before.text:
            parts.append(Replacement(first.before.start, first.before.end, preposition))
    return parts


def _replaced(match: Match, written: str) -> Fix | None:
    first, last, rule = match.first, match.last, match.entry.rule
    if "unsure" in match.entry.flags:
        return fix(rule, first.start, last.end, cased_like(first.text, written), sure=False)
    if "commas" not in match.entry.flags or last.after.form != ",":
        return joint_fix(rule, _with_preposition(match, written))
    following = last.after.after
    if first.before.form != ",":
        needed = following.form in listed("clause_conjunctions") | listed("aside_openers") or following.pos == "GRND"
        if needed or following.is_mark:
            return None
        return fix(rule, first.start, last.after.end, cased_like(first.text, written))
    if _pause_after_cut(first.before.before, following) != " ":
        return None
    return fix(rule, first.before.start, last.after.end, f" {written}")


def _inflected(parsed: ParsedText, match: Match) -> str | None:
    if not match.entry.written.startswith("="):
        return match.written
    word = match.first
    readings = [reading for reading in word.readings if reading.lemma == word.lemma]
    form = parsed.inflector.like(match.entry.written[1:], readings)
    return form.word if form else None


def _written(parsed: ParsedText, matches: Iterator[Match]) -> Iterator[Fix]:
    for match in matches:
        if (written := _inflected(parsed, match)) and (found := _replaced(match, written)):
            yield found


def listed_errors(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    return _written(parsed, ERRORS.matches(sentence))


def private_abbreviations(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    matches = (match for match in SHORTENED.matches(sentence) if not match.first.text.isupper())
    return _written(parsed, matches)


def _echoes(match: Match) -> bool:
    """Whether the new word stands nearby already, so that the writer had a reason to vary it."""
    wanted = match.entry.written.lstrip("=").split()
    if set(wanted) <= set(match.entry.forms) or wanted[0] in listed("never_echo"):
        return False
    near = (*islice(match.first.preceding(), _ECHO_DISTANCE), *islice(match.last.following(), _ECHO_DISTANCE))
    return any(max(wanted, key=len) in (word.form, word.lemma) for word in near)


def neutral_words(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    matches = (match for match in NEUTRAL.matches(sentence) if not match.breaks_set_phrase and not _echoes(match))
    return _written(parsed, matches)


def _opening_fillers(sentence: Sentence) -> Fix | None:
    """«Ну и вот, короче, …» goes as one."""
    word, rule = sentence.first, ""
    while (match := FILLERS.at(word)) and not match.breaks_set_phrase and "unsure" not in match.entry.flags:
        following = match.last.after
        if following.form != "," and "bare" not in match.entry.flags:
            break
        following = following.after if following.form == "," else following
        if not following or not can_open(following) or word_count(following.following()) + 1 < _SHORTEST_SENTENCE:
            break
        if following.form in listed("never_open") or following.after.form in ("ли", "же", "бы"):
            break
        word, rule = following, rule or match.entry.rule
    return joint_fix(rule, [opening_with(word, sentence.first.start)]) if rule else None


def _inner_filler(match: Match) -> Fix | None:
    first, last, rule = match.first, match.last, match.entry.rule
    before, after = first.before, last.after
    if "unsure" in match.entry.flags:
        return fix(rule, first.start, last.end, "", sure=False)
    if before.form == "," and after.form == ",":
        pause = _pause_after_cut(before.before, after.after)
        return fix(rule, before.start, after.after.start, pause) if pause else None
    if before.form == "," and after.form in (".", "!", "?", ")"):
        return fix(rule, before.start, last.end, "") if word_count(before.preceding()) >= _SHORTEST_SENTENCE else None
    if after.form == "," and (before.form in _CONJUNCTIONS or before.form in ("(", "—", ":")):
        return fix(rule, first.start, after.after.start, "") if after.after.form not in listed("never_open") else None
    if "bare" in match.entry.flags and not after.is_mark:
        return fix(rule, first.start, after.start, "")
    return None


def fillers(parsed: ParsedText, sentence: Sentence) -> Iterator[Fix]:
    done = sentence.first.end
    if sentence.first and not sentence.first.before and (opening := _opening_fillers(sentence)):
        done = opening.replacements[0].end
        yield opening
    for match in FILLERS.matches(sentence):
        unsure = "unsure" in match.entry.flags
        if unsure or (match.first.start >= done and "opening" not in match.entry.flags and match.first.text.islower()):
            if (unsure or not match.breaks_set_phrase) and (found := _inner_filler(match)):
                yield found
