"""From sources of drafts to a record for each paragraph."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from stylo_tf.anonymization.drafts.checks import Checker
from stylo_tf.anonymization.drafts.faults import Fault, make_fault, verdict
from stylo_tf.anonymization.drafts.paragraphs import Paragraph, find_paragraphs, one_line, without_mark
from stylo_tf.anonymization.drafts.records import DRAFT_FAMILY, Draft, ParagraphRecord
from stylo_tf.anonymization.drafts.sources import DraftSource, Referee
from stylo_tf.anonymization.engine.changes import Revision, make_change
from stylo_tf.anonymization.engine.edits import Replacement
from stylo_tf.anonymization.engine.wording import LANGUAGES, Wording
from stylo_tf.errors import InputError


@dataclass(frozen=True)
class _Candidates:
    """A paragraph and its checked drafts."""

    paragraph: Paragraph
    drafts: tuple[Draft, ...]

    @property
    def best(self) -> list[Draft]:
        """The drafts that pass or, for want of any, those with the fewest doubts."""
        usable = [draft for draft in self.drafts if draft.status != "failed"]
        fewest = min((len(draft.faults) for draft in usable), default=0)
        return [draft for draft in usable if len(draft.faults) == fewest]


def _gather(checker: Checker, sources: Sequence[DraftSource], level: Callable[[str], str]) -> list[_Candidates]:
    """Checks each source's drafts, and levels those that can be used."""
    paragraphs = find_paragraphs(checker.original)
    referees = [source for source in sources if isinstance(source, Referee)]

    def check(paragraph: str, draft: str) -> tuple[Fault, ...]:
        faults = checker.check(paragraph, draft)
        for referee in referees if verdict(faults) != "failed" else ():
            if (objection := referee.objection(paragraph, draft)) is not None:
                return (*faults, make_fault("veto", fatal=True, after=objection))
        return faults

    found: list[dict[str, Draft]] = [{} for _ in paragraphs]
    for source in sources:
        offered = list(source.drafts([paragraph.text for paragraph in paragraphs], check))
        if len(offered) != len(paragraphs) or any(isinstance(texts, str) for texts in offered):
            cause = f"it did not give a list of drafts for each of the {len(paragraphs)} paragraphs"
            raise InputError(source.name, cause, "Give an empty list where there is none")
        for paragraph, drafts, texts in zip(paragraphs, found, offered, strict=True):
            for text in (text for text in map(without_mark, map(one_line, texts)) if text not in drafts):
                faults = tuple(placed(fault, paragraph) for fault in check(paragraph.text, text))
                drafts[text] = Draft(text if verdict(faults) == "failed" else level(text), source.name, faults)
    return [_Candidates(paragraph, tuple(drafts.values())) for paragraph, drafts in zip(paragraphs, found, strict=True)]


def placed(fault: Fault, paragraph: Paragraph) -> Fault:
    """A fault at offsets of the whole text. One with no place of its own has the paragraph's."""
    if fault.start == fault.end or len(paragraph.text) != paragraph.end - paragraph.start:
        return replace(fault, start=paragraph.start, end=paragraph.end)
    return replace(fault, start=paragraph.start + fault.start, end=paragraph.start + fault.end)


def _reasons(faults: Iterable[Fault], language: str) -> str:
    return "; ".join(dict.fromkeys(fault.reason(language) for fault in faults))


def _record(number: int, candidates: _Candidates, chosen: Draft | None, rules: Revision) -> ParagraphRecord:
    """`rules` are the changes that a draft displaces."""
    start, end, _ = candidates.paragraph

    def with_change(draft: Draft) -> Draft:
        change = make_change(rules.original, DRAFT_FAMILY, draft.source, [Replacement(start, end, draft.text)])
        over_rules = (found for found in rules.overridden([change]).changes if found.family == DRAFT_FAMILY)
        return replace(draft, change=next(over_rules))

    refused = tuple(draft for draft in candidates.drafts if draft.status == "failed")
    others = [draft for draft in candidates.drafts if draft.status != "failed" and draft is not chosen]
    fatal = [fault for draft in refused for fault in draft.faults if fault.fatal]
    en, ru = (
        _reasons(chosen.faults, language)
        if chosen
        else Wording(language)("drafts_refused" if refused else "drafts_none", reasons=_reasons(fatal, language))
        for language in LANGUAGES
    )
    return ParagraphRecord(
        number=number,
        start=start,
        end=end,
        status="rules" if not chosen else "doubtful" if chosen.faults else "passed",
        chosen=with_change(chosen) if chosen else None,
        others=tuple(map(with_change, sorted(others, key=lambda draft: len(draft.faults)))),
        refused=refused,
        en=en,
        ru=ru,
    )


def draft_paragraphs(
    checker: Checker,
    sources: Sequence[DraftSource],
    rules: Revision,
    *,
    level: Callable[[str], str],
    choose: Callable[[Sequence[Sequence[str]]], Sequence[int]],
) -> tuple[ParagraphRecord, ...]:
    """`choose` takes each paragraph's best drafts, or its own text where it has none, and picks one of each."""
    gathered = _gather(checker, sources, level)
    choices = choose([[draft.text for draft in found.best] or [found.paragraph.text] for found in gathered])
    return tuple(
        _record(number, found, found.best[choice] if found.best else None, rules)
        for number, (found, choice) in enumerate(zip(gathered, choices, strict=True), start=1)
    )
