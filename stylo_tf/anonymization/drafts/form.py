"""Whether an answer is a draft at all: whole, in the text's language, and in new words."""

import re
from collections import Counter
from collections.abc import Iterator

from stylo_tf.anonymization.drafts.faults import Fault, make_fault
from stylo_tf.anonymization.ru.statements.account import Account
from stylo_tf.anonymization.ru.statements.manner import alien_pieces, chat_phrases, share_of_own_letters
from stylo_tf.text.typography import is_word

_ENDS_SENTENCE = re.compile(r"[.!?…:;][\s\"»”)*_]*$")
_STRAY_MARKUP = re.compile(
    r"\[\[ ?\d+ ?\]\]|^>|```|</?\w+>|<\|\w+|(?<!\S)#{2,6} |\||[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffd]"
)
_LEAST_SHARE_OF_LETTERS = 0.6
_LONGEST_DRAFT = 3.0
_REPEATED_RUN, _COPIED_RUN = 6, 4
_MOST_COPIED = 0.7
# A heading or a greeting may have no other wording.
_TOO_FEW_TO_REWORD = 6


def _runs(forms: list[str], size: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(forms[at:] for at in range(size)), strict=False))


def _free_forms(account: Account) -> list[str]:
    """The words that a draft is free to change."""
    parsed = account.parsed
    words = zip(parsed.tokens.forms(), parsed.tokens.starts.tolist(), strict=True)
    return [
        form.lower()
        for form, start in words
        if is_word(form) and not form.isascii() and not parsed.verbatim[start] and not parsed.quoted[start]
    ]


def _repeats(original: list[str], draft: list[str]) -> Iterator[str]:
    allowed = max(_runs(original, 3).values(), default=1)
    for size, times in ((_REPEATED_RUN, allowed), (3, allowed + 2)):
        yield from (" ".join(run) for run, count in _runs(draft, size).items() if count > times)
    stutters = [{run for run in _runs(forms, 3) if len(set(run)) == 1} for forms in (original, draft)]
    yield from map(" ".join, stutters[1] - stutters[0])


def _unclosed(text: str, pair: str) -> int:
    return max(text.count(pair[0]) - text.count(pair[1]), 0)


def _is_cut_off(original: Account, draft: Account) -> bool:
    unclosed = any(_unclosed(draft.text, pair) > _unclosed(original.text, pair) for pair in ("«»", "()"))
    if unclosed or _ENDS_SENTENCE.search(draft.text):
        return unclosed
    # A stop may be left out after a link, and by a writer who never types one.
    ends_in_prose = draft.prose[-1].isalnum() or draft.prose[-1] in ",-—"
    stops_inside = bool(re.search(r"[а-яa-z]\. ", draft.prose)) or draft.prose[-1] == ","
    return (
        ends_in_prose
        and bool(_ENDS_SENTENCE.search(original.text))
        and (stops_inside or len(_free_forms(draft)) > _TOO_FEW_TO_REWORD)
    )


def _copied_share(original: list[str], draft: list[str]) -> float:
    """Of the original's words, those that the draft repeats in a run."""
    kept, copied = _runs(draft, _COPIED_RUN), set[int]()
    for at in range(len(original) - _COPIED_RUN + 1):
        if tuple(original[at : at + _COPIED_RUN]) in kept:
            copied.update(range(at, at + _COPIED_RUN))
    return len(copied) / len(original)


def form_faults(original: Account, draft: Account) -> Iterator[Fault]:
    """These need no parse, and any of them makes the other checks needless."""
    if not any(map(str.isalnum, draft.text)):
        yield make_fault("empty", fatal=True)
        return
    alien = {piece for piece in alien_pieces(draft.prose) if piece not in original.text.lower()}
    if alien or share_of_own_letters(draft.prose) < _LEAST_SHARE_OF_LETTERS * share_of_own_letters(original.prose):
        yield make_fault("language", fatal=True, after=" ".join(sorted(alien)[:5]))
    if len(chat := chat_phrases(draft.text)) > len(chat_phrases(original.text)):
        yield make_fault("chat", fatal=True, after=chat[0].strip())
    stray = [mark for mark in _STRAY_MARKUP.findall(draft.text) if mark not in original.text]
    stray += [mark for mark in ("**", "`") if draft.text.count(mark) % 2 > original.text.count(mark) % 2]
    if stray:
        yield make_fault("markup", fatal=True, after=ascii(stray[0]).strip("'"))
    before, after = _free_forms(original), _free_forms(draft)
    if repeated := next(_repeats(before, after), None):
        yield make_fault("repeats", fatal=True, after=repeated)
    elif len(draft.text) > _LONGEST_DRAFT * len(original.text) + 100:
        yield make_fault("statement", fatal=True)
    if _is_cut_off(original, draft):
        yield make_fault("cut_off", fatal=True)
    if len(before) > _TOO_FEW_TO_REWORD and _copied_share(before, after) > _MOST_COPIED:
        yield make_fault("copy", fatal=True)
