"""What must survive every edit. Each edit is checked alone, and then in its finished sentence."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from stylo_tf.anonymization.engine.edits import Edit, Patch, apply_patches
from stylo_tf.anonymization.engine.language import Parsed
from stylo_tf.anonymization.engine.sentence import Passage, cuts_set_phrase
from stylo_tf.text.tokens import split_forms
from stylo_tf.text.typography import CLOSING_QUOTE, OPENING_QUOTE, is_word

_LINE_BREAK = re.compile("[\n\r\u2028\u2029]")
_PAUSES = {",", ";", ":"}
_ECHO_DISTANCE = 8


class Guards:
    """Guards one passage. `keep` lists words and phrases that stay, in any of their forms."""

    def __init__(self, parsed: Parsed, passage: Passage, keep: Iterable[str] = ()) -> None:
        self._parsed, self._passage = parsed, passage
        self._names = {word.form for word in passage.words if word.is_name}
        self._kept = {index for phrase in keep for index in self._occurrences(phrase)}
        self._kept.update(word.index for word in passage.words if word.guarded)

    def _occurrences(self, phrase: str) -> Iterable[int]:
        wanted = list(map(self._parsed.lemmas, split_forms(phrase.lower())))
        words = self._passage.words
        for start in range(len(words) - len(wanted) + 1):
            if all({words[at].form, words[at].lemma} & labels for at, labels in enumerate(wanted, start)):
                yield from range(start, start + len(wanted))

    def _facts(self, forms: Iterable[str]) -> Counter[str]:
        forms = ('"' if form in (OPENING_QUOTE, CLOSING_QUOTE) else form for form in forms)
        return Counter(form for form in forms if form in self._names or form == '"' or self._parsed.guarded_kind(form))

    def _touches_protected(self, patch: Patch, edit: Edit) -> bool:
        words, frozen = self._passage.words, self._parsed.frozen
        if _LINE_BREAK.search(patch.text) or _LINE_BREAK.search(self._passage.text, patch.start, patch.end):
            return True
        if patch.first == patch.last:
            around = words[max(patch.first - 1, 0) : patch.first + 1]
            inside_phrase = any(patch.first in phrase for phrase in around[0].set_phrases) and patch.first > 0
            beside_markup = frozen[max(patch.start - 1, 0) : patch.start + 1].any()
            return bool(beside_markup) or inside_phrase or all(word.index in self._kept for word in around)
        covered = words[patch.first : patch.last]
        written = split_forms(patch.text.lower())
        gone = [word for word in covered if word.form not in written and not edit.family.may_alter_set_phrases]
        # A set phrase may go as a whole, though it may not move away piece by piece.
        cuts_phrase = cuts_set_phrase(gone, patch.first, patch.last)
        kept = any(word.index in self._kept for word in covered)
        return cuts_phrase or kept or bool(frozen[patch.start : patch.end].any())

    def admits(self, edit: Edit) -> bool:
        """Whether an edit, taken alone, leaves alone all that must survive."""
        if any(self._touches_protected(patch, edit) for patch in edit.patches):
            return False
        if any(left.end > right.start for left, right in pairwise(edit.patches)):
            return False
        old = [word for patch in edit.patches for word in self._passage.words[patch.first : patch.last]]
        new = [form for patch in edit.patches for form in split_forms(patch.text)]
        if any(word.name_in_doubt for word in old):
            # Moved from a sentence's head, it might need its capital or not.
            return False
        names_keep_case = all(
            word.text in " ".join(patch.text for patch in edit.patches) for word in old if word.is_name
        )
        return names_keep_case and self._facts(word.form for word in old) == self._facts(map(str.lower, new))

    def reads_cleanly(self, edit: Edit, taken: Iterable[Patch]) -> bool:
        """Whether an edit's sentences gain no blemish from it, once the patches taken before are in place."""
        sentences, numbers = self._passage.sentences, self._passage.sentence_numbers
        first = sentences[numbers[max(edit.patches[0].first - 1, 0)]].words[0]
        last = sentences[numbers[min(edit.patches[-1].last, len(numbers) - 1)]].words[-1]
        earlier = [patch for patch in taken if first.start <= patch.start and patch.end <= last.end]
        before, after = (
            split_forms(apply_patches(self._passage.text, patches, first.start, last.end).lower())
            for patches in (earlier, [*earlier, *edit.patches])
        )
        return self._blemishes(after) <= self._blemishes(before)

    def _blemishes(self, forms: Sequence[str]) -> int:
        """Doubled words and marks, and words that echo one nearby."""
        count = sum(left == right or (left in _PAUSES and right in (*_PAUSES, ".")) for left, right in pairwise(forms))
        last_seen: dict[str, int] = {}
        for place, form in enumerate(forms):
            if len(form) > 3 and is_word(form):
                reading = self._parsed.readings(form)[0]
                if reading.pos != "NPRO":
                    count += place - last_seen.get(reading.lemma, -_ECHO_DISTANCE - 1) <= _ECHO_DISTANCE
                    last_seen[reading.lemma] = place
        return count
