"""What a language model is told, and how its answers are read."""

import re
import tomllib
from functools import cache

from stylo_tf.anonymization.ru.syntax.word_classes import DATA

_TAGS = "context|mistakes|text|brief|original|retelling"
_TAG = re.compile(rf"<(/?\s*(?:{_TAGS})\s*)>", re.IGNORECASE)
_ECHO = re.compile(r"<(context|mistakes)>.*?</\1>", re.DOTALL)
_FENCED = re.compile(r"\A```\w*\n(.*)\n```\Z", re.DOTALL)
_HEADING = re.compile(r"\A[*\s]*(?:вот )?(?:пересказ|переписанный|готовый|ответ)[а-я ]{0,25}:[*\s]*\n", re.IGNORECASE)
_OBJECTION = re.compile(r"\W*(?:(?:ответ|вердикт)\W+)?(?:отличается|различается|нет|не совпадает|no)\b\W*(.*)", re.I)
_POINTS_BACK = re.compile(r"\b(?:он[аои]?|е[гм][оу]|е[её]|ей|и[хм]|н[её]м|них|эт[оиау]\w*|там|туда|так\w*)\b", re.I)
_FEW_WORDS = 12


@cache
def prompt(task: str) -> str:
    prompts = tomllib.loads((DATA / "prompts.toml").read_text(encoding="utf-8"))
    return prompts["tasks"][task].format(**prompts["parts"]).strip()


def tagged(**parts: str) -> str:
    """Each part that is not empty, between tags that nothing inside it can close."""
    inert = {name: _TAG.sub(r"‹\1›", part) for name, part in parts.items() if part}
    return "\n".join(f"<{name}>\n{part}\n</{name}>" for name, part in inert.items())


def untagged(answer: str) -> str:
    """An answer without the wrapping that models like to add."""
    return _HEADING.sub("", _FENCED.sub(r"\1", _TAG.sub("", _ECHO.sub("", answer)).strip())).strip()


def read_objection(answer: str) -> str | None:
    """Only a plain "it differs" is one."""
    found = _OBJECTION.match(answer)
    return found[1].strip()[:200] if found else None


def leans_on_context(paragraph: str) -> bool:
    """Whether a paragraph is short, or opens by pointing at something before it."""
    words = paragraph.split()
    return len(words) < _FEW_WORDS or bool(_POINTS_BACK.search(" ".join(words[:_FEW_WORDS])))
