"""Slow work, done on a thread of its own so that the page can be reloaded meanwhile."""

import logging
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from stylo_tf.anonymization.drafts.faults import Fault
from stylo_tf.anonymization.drafts.retelling import ModelDrafts
from stylo_tf.anonymization.drafts.sources import Check
from stylo_tf.errors import InputError
from stylo_tf.ledger import Ledger, keeping
from stylo_tf.progress import notices
from stylo_tf.translation import translate_notice


class Stopped(Exception):
    """The writer would not wait."""


@dataclass
class Remarks:
    """What went wrong in the last action. `failed` is a fault of the program's."""

    errors: list[InputError] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    failed: bool = False

    @contextmanager
    def gathering(self, language: str) -> Iterator[None]:
        thread = threading.get_ident()

        def take(record: logging.LogRecord) -> bool:
            if record.thread != thread or record.levelno > logging.WARNING:
                return True
            if record.levelno == logging.WARNING:
                self.warnings.append(translate_notice(record, language))
            return False

        # A filter, unlike a handler, also keeps them off the terminal.
        notices.addFilter(take)
        try:
            with keeping(Ledger(bad_files=self.errors)), suppress(Stopped):
                yield
        except InputError as error:
            self.errors.append(error)
        except Exception as error:
            self.failed = True
            log_without_text(error)
        finally:
            notices.removeFilter(take)


def log_without_text(error: BaseException) -> None:
    """An exception's message may quote the writer, and its frames cannot."""
    notices.error("%s%s", "".join(traceback.format_tb(error.__traceback__)), type(error).__name__)


class Work:
    """`kind` names it to the writer. `done` of `total` paragraphs have been drafted."""

    def __init__(self, kind: str, task: Callable[["Work"], None], remarks: Remarks, language: str) -> None:
        self.kind, self.done, self.total, self.stopping = kind, 0, 0, False

        def run() -> None:
            with remarks.gathering(language):
                task(self)

        self.thread = threading.Thread(target=run, daemon=True)
        self.thread.start()

    def stop_if_asked(self) -> None:
        if self.stopping:
            raise Stopped


class Watched:
    """A model's drafts, counted by paragraph, which can be stopped between two answers."""

    def __init__(self, source: ModelDrafts, work: Work) -> None:
        self.name, self._source, self._work = source.name, source, work

    def objection(self, paragraph: str, draft: str) -> str | None:
        self._work.stop_if_asked()
        return self._source.objection(paragraph, draft)

    def drafts(self, paragraphs: Sequence[str], check: Check) -> Iterator[Sequence[str]]:
        def check_or_stop(paragraph: str, draft: str) -> Sequence[Fault]:
            self._work.stop_if_asked()
            return check(paragraph, draft)

        self._work.total = len(paragraphs)
        for drafts in self._source.drafts(paragraphs, check_or_stop):
            self._work.done += 1
            yield drafts
