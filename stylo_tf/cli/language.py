"""Which language the writer's commands speak, and an argument parser that speaks it."""

import argparse
import locale
import os
import re
from collections.abc import Sequence
from typing import Any, NoReturn

from stylo_tf.translation import translate

WRITERS_COMMANDS = ("anonymize", "audit", "edit", "profile")
LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def locale_is_russian() -> bool:
    named = next(filter(None, map(os.environ.get, LOCALE_VARIABLES)), None)
    # Windows sets none of them, and calls the locale Russian_Russia.
    return bool(re.match(r"ru(?:ssian)?(?![a-z])", named or locale.setlocale(locale.LC_CTYPE), re.IGNORECASE))


def language_of(argv: Sequence[str]) -> str:
    """Needed before the arguments are parsed, for help and for errors in them."""
    if argv and not argv[0].startswith("-") and argv[0] not in WRITERS_COMMANDS:
        return "en"
    given = re.findall(r"\0--language[=\0](en|ru)(?=\0)", "\0".join(["", *argv, ""]))
    return given[-1] if given else "ru" if locale_is_russian() else "en"


class Parser(argparse.ArgumentParser):
    def __init__(self, *, language: str = "en", allow_abbrev: bool = False, **settings: Any) -> None:
        super().__init__(allow_abbrev=allow_abbrev, **settings)
        self.language = language

    def _translated(self, phrase: str | None) -> str | None:
        return phrase and translate(phrase, self.language)

    def _with_heading(self, usage: str) -> str:
        return usage.replace("usage:", translate("usage:", self.language), 1)

    def format_usage(self) -> str:
        return self._with_heading(super().format_usage())

    def format_help(self) -> str:
        self.description = self._translated(self.description)
        for group in self._action_groups:
            group.title = self._translated(group.title)
        for action in self._actions:
            for described in (action, *getattr(action, "_choices_actions", ())):
                described.help = self._translated(described.help)
        return self._with_heading(super().format_help())

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.format_usage()}{self.prog}: {translate(f'error: {message}', self.language)}\n")
