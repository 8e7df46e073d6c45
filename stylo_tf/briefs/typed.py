"""Reads a brief as a person types it, or as `stylo-tf briefs` writes it."""

import re

from stylo_tf.briefs.compressed import HINTS, KINDS, Brief, Compressor, Item, is_russian
from stylo_tf.briefs.plain import model_word, model_words, plain_brief
from stylo_tf.briefs.word_lists import FUNCTION_WORDS
from stylo_tf.errors import InputError
from stylo_tf.text.tokens import STOPS, tokenize

SUMMARY = "summary"
ALL_KINDS = (*KINDS, SUMMARY)
_HINTS_AFTER_A_WORD = re.compile(r"(?:\+[^\W\d_]+)+")


def _hints(typed: str, source: str) -> frozenset[str]:
    names = typed.lower().split("+")[1:]
    if unknown := [name for name in names if name not in HINTS]:
        raise InputError(source, f"+{unknown[0]} is no hint", f"Use these: {', '.join(HINTS)}")
    return frozenset(HINTS[name] for name in names)


def _item(form: str, spelling: str, hints: frozenset[str], compressor: Compressor, source: str) -> Item:
    """A word that is not in its dictionary form has been inflected by the writer, and stays."""
    word = model_word(form)
    if not is_russian(word) or (word in FUNCTION_WORDS and not hints):
        return Item(word, fixed=True, spelling=spelling)
    lemmas = [reading.lemma for reading in compressor.morphology.parse(word)]
    if not hints:
        return Item(word, fixed=word not in lemmas, spelling=spelling)
    items = [Item(lemma, hints, spelling=spelling) for lemma in sorted(lemmas, key=word.__ne__)]
    if fitting := next(filter(compressor.forms, items), None):
        return fitting
    raise InputError(source, f"there is no such form as {items[0]}", "Change or remove the hint")


def kind_and_brief(line: str, default: str) -> tuple[str, str]:
    """A line may open with its kind, as in `lemmas: он жить+прош город`."""
    kind, _, brief = line.partition(":")
    return (kind.strip(), brief) if kind.strip() in ALL_KINDS else (default, line)


def parse_brief(line: str, compressor: Compressor, kind: str = "lemmas", source: str = "brief") -> Brief:
    """A brief of lemmas that has a hint is a hinted one. `source` names the line in errors."""
    tokens, items, read_to = tokenize(line), [], 0
    for form, start, end in zip(tokens.forms(), tokens.starts.tolist(), tokens.ends.tolist(), strict=True):
        if start < read_to:
            continue
        hinted = _HINTS_AFTER_A_WORD.match(line, end) if is_russian(model_word(form)) else None
        read_to, hints = (hinted.end(), _hints(hinted[0], source)) if hinted else (end, frozenset[str]())
        # The typed word keeps its ё, but not its stress marks or invisible characters.
        spelling = line[start:end] if line[start:end].replace("ё", "е").replace("Ё", "Е") == form else form
        items.append(_item(form, spelling, hints, compressor, source))
    stops = []
    while items and items[-1].word in STOPS:
        stops.append(items.pop().word)
    if kind == "lemmas" and any(item.hints for item in items):
        kind = "hinted"
    return Brief(kind=kind, items=tuple(items), question="?" in stops)


def brief_words(line: str, compressor: Compressor, kind: str, source: str = "brief") -> list[str]:
    """What the model reads for a typed brief of any kind."""
    if kind not in ALL_KINDS:
        raise InputError(source, f"{kind} is no kind of brief", f"Choose one of: {', '.join(ALL_KINDS)}")
    if kind == SUMMARY:
        return plain_brief(model_words(line))
    return compressor.model_words(parse_brief(line, compressor, kind, source))
