"""All that the page knows, and all that the writer can do there. It lives in memory alone."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from stylo_tf.anonymization.anonymizer import Anonymizer, Plan, require_russian
from stylo_tf.anonymization.drafts.given import GivenDraft
from stylo_tf.anonymization.drafts.retelling import ModelDrafts
from stylo_tf.anonymization.drafts.server import DEFAULT_TIMEOUT, LocalModel
from stylo_tf.anonymization.drafts.sources import DraftSource
from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.findings.hints import Hint, ask_for_hints
from stylo_tf.anonymization.review.reviewer import Review
from stylo_tf.editor.document import Document
from stylo_tf.editor.other_texts import OtherTexts
from stylo_tf.editor.work import Remarks, Watched, Work
from stylo_tf.errors import InputError
from stylo_tf.reports.writer.marks import change_key, finding_key
from stylo_tf.reports.writer.rewrites import left_out_line
from stylo_tf.text.formats.omissions import Reading
from stylo_tf.text.reading import document_in

STEPS = ("text", "changes", "findings", "result")
# About 15,000 words. The page redraws the whole text after each change.
MOST_CHARACTERS = 100_000
_MOST_UNDOS = 500
_TYPING_PAUSE_SECONDS = 1.5


@dataclass(frozen=True)
class Form:
    """The fields of the first step. `draft` is a rewrite made by other means, and `keep` is a list with commas."""

    original: str = ""
    strength: str = "standard"
    keep: str = ""
    draft: str = ""
    llm: str = ""
    llm_model: str = ""


def as_in_browser(text: str) -> str:
    """A text field has one kind of line end, and HTML has no NUL."""
    return re.sub(r"\r\n?", "\n", text).replace("\0", "")


def _require_fitting(text: str, source: object) -> None:
    if len(text) > MOST_CHARACTERS:
        cause = f"the page takes up to {MOST_CHARACTERS:,} characters"
        raise InputError(source, cause, "Work on it in parts, or use `stylo-tf anonymize`")


class Desk:
    """Not thread-safe: take turns, and while it is `busy` only look at it or `stop` it. `options` are `Anonymizer`'s.

    An action on a change or a finding that has gone in the meantime does nothing.
    """

    def __init__(
        self,
        language: str | None = None,
        *,
        llm_timeout: float = DEFAULT_TIMEOUT,
        send_text_off_machine: bool = False,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        self.language, self.step, self.form = language, STEPS[0], Form()
        self.llm_timeout, self.send_text_off_machine, self.options = llm_timeout, send_text_off_machine, options or {}
        self.other_texts, self.remarks = OtherTexts(), Remarks()
        self.history: list[Document] = []
        self.undone: list[Document] = []
        self.hints: tuple[Hint, ...] = ()
        self.work: Work | None = None
        self._plan: tuple[object, Plan] | None = None
        self._review: tuple[object, Review] | None = None
        self._own: dict[str, str] = {}
        self._retelling: tuple[object, ModelDrafts] | None = None
        self._typed_at = -float("inf")

    @property
    def say(self) -> Wording:
        return Wording(self.language or "en")

    @property
    def busy(self) -> bool:
        return self.work is not None and self.work.thread.is_alive()

    @property
    def document(self) -> Document:
        return self.history[-1]

    @property
    def own_words(self) -> int:
        return sum(len(text.split()) for text in self._own.values())

    def fill(self, **fields: str) -> None:
        self.form = replace(self.form, **{name: as_in_browser(value) for name, value in fields.items()})

    def take(self, field: str, reading: Reading, source: object) -> None:
        """Puts a file's text into the form, as the "original" or the "draft"."""
        _require_fitting(reading.text, source)
        self.fill(**{field: reading.text})
        if reading.left_out:
            self.remarks.warnings.append(left_out_line(str(source), reading.left_out, self.say))

    def open(self, field: str, name: str, data: bytes) -> None:
        self.take(field, document_in(data, Path(name)), name)

    def add_other(self, path: Path, data: bytes | None = None) -> None:
        self.other_texts.add(path, data)
        self._own = self.other_texts.texts()

    def remove_other(self, name: str) -> None:
        self.other_texts.sources.pop(name, None)
        self._own = self.other_texts.texts()

    def choose_senders(self, persons: set[str]) -> None:
        self.other_texts.chosen = persons
        self._own = self.other_texts.texts()

    def local_model(self) -> LocalModel:
        return LocalModel(
            self.form.llm.strip(),
            self.form.llm_model.strip() or None,
            timeout=self.llm_timeout,
            send_text_off_machine=self.send_text_off_machine,
        )

    def _plan_for(self, original: str) -> Plan:
        if self.other_texts.messages and not self.other_texts.persons:
            raise InputError("--own", self.say("edit_senders_unknown"), self.say("edit_senders_cure"))
        keep = [word.strip() for word in self.form.keep.split(",") if word.strip()]
        given = original, keep, self._own
        if not self._plan or self._plan[0] != given:
            anonymizer = Anonymizer(own=self._own or None, keep=keep, under_study=[original], **self.options)
            self._plan = given, anonymizer.prepare(original)
        return self._plan[1]

    def review(self) -> Review:
        """The findings and the verdict, against the other texts as they now are."""
        _require_fitting(self.document.text, self.say("edit_your_text"))
        plan = self._plan_for(self.document.revision.original)
        given = plan, self.document.text, self.say.language, self.hints
        if not self._review or self._review[0] != given:
            self._review = given, plan.check(self.document.text, language=self.say.language, hints=self.hints)
        return self._review[1]

    def blamed(self) -> str | None:
        """Another of the suspects, if the text now points at them."""
        if not self.options.get("suspects") or not self.review().words:
            return None
        return self._plan_for(self.document.revision.original).audit(self.document.text).points_at

    def _sources(self, work: Work) -> list[DraftSource]:
        form, sources = self.form, list[DraftSource]()
        if form.draft.strip():
            sources.append(GivenDraft(form.draft, "--draft"))
        if form.llm.strip():
            # After a stop or a failure, the same source goes on from the last paragraph that it finished.
            if not self._retelling or self._retelling[0] != (form.llm, form.llm_model):
                self._retelling = (form.llm, form.llm_model), ModelDrafts(self.local_model())
            sources.append(Watched(self._retelling[1], work))
        return sources

    def _rewrite(self, work: Work) -> None:
        form, sources = self.form, self._sources(work)
        plan = self._plan_for(form.original)
        rules = plan.revise(strength=form.strength)
        revision, paragraphs = plan.draft(sources, rules, strength=form.strength) if sources else (rules, ())
        work.stop_if_asked()
        self._retelling = None
        self._advance(Document(revision, paragraphs))
        self.step = "changes"
        self.review()

    def rewrite(self) -> None:
        """Starts anew from the form. What was done so far can be had back by `undo`."""
        _require_fitting(self.form.original, self.say("edit_your_text"))
        require_russian(self.form.original, self.say("edit_your_text"))
        self.work = Work("rewriting", self._rewrite, self.remarks, self.say.language)

    def ask_model(self) -> None:
        def read(work: Work) -> None:
            hints = ask_for_hints(self.local_model(), self.document.text)
            work.stop_if_asked()
            self.hints = tuple(dict.fromkeys([*self.hints, *hints]))
            self.remarks.warnings.append(self.say("edit_model_has_read", count=len(hints)))

        self.work = Work("reading", read, self.remarks, self.say.language)

    def stop(self) -> None:
        if self.work:
            self.work.stopping = True

    def _advance(self, document: Document) -> None:
        if not self.history or document != self.document:
            self.history, self.undone, self._typed_at = [*self.history[-_MOST_UNDOS:], document], [], -float("inf")

    def type(self, text: str) -> None:
        """Typing without a pause is undone as one step."""
        if (text := as_in_browser(text)) == self.document.text:
            return
        document = self.document.retyped(text)
        if time.monotonic() - self._typed_at < _TYPING_PAUSE_SECONDS:
            self.history[-1] = document
        else:
            self._advance(document)
        self._typed_at = time.monotonic()

    def undo(self) -> None:
        if len(self.history) > 1:
            self.undone.append(self.history.pop())
        self._typed_at = -float("inf")

    def redo(self) -> None:
        if self.undone:
            self.history.append(self.undone.pop())

    def decide(self, keys: list[str], accept: bool) -> None:
        document = self.document
        for key in keys:
            open_to_it = document.restorable if accept else document.accepted
            if change := next((change for change in open_to_it if change_key(change) == key), None):
                document = document.accept(change) if accept else document.reject(change)
        self._advance(document)

    def pick_draft(self, paragraph: int, choice: int | None) -> None:
        """`choice` counts the paragraph's usable drafts from 0. None gives back the writer's own wording."""
        document = self.document
        for record in (record for record in document.paragraphs if record.number == paragraph):
            changes = [draft.change for draft in (record.chosen, *record.others) if draft and draft.change]
            if choice is None and (standing := document.draft_in(record)):
                self._advance(document.reject(standing))
            elif choice is not None and choice in range(len(changes)) and document.can_take(changes[choice]):
                self._advance(document.accept(changes[choice]))

    def use_replacement(self, key: str) -> None:
        text = self.document.text
        for finding in self.review().findings:
            if finding_key(finding) == key and finding.replacement is not None:
                self._advance(self.document.retyped(text[: finding.start] + finding.replacement + text[finding.end :]))

    def waive(self, key: str, waived: bool) -> None:
        """A waived finding leaves the list, and still counts in the verdict."""
        keys = self.document.waived
        self._advance(replace(self.document, waived=keys | {key} if waived else keys - {key}))
