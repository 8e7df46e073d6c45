"""What drafts do for safety, how many pass the checks, and which planted faults the checks catch.

`posts` measures on ru-posts, with its two sets of drafts or with `--llm`. `model` tries a model on any texts.
"""

import argparse
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path

from benchmarks.anonymization.attack import Attack, outcome_table
from benchmarks.anonymization.planting import KINDS, Plot, plant, read_antonyms
from benchmarks.anonymization.rating import Pair, write_pairs
from benchmarks.anonymization.safety import anonymizer_for, known_folder
from benchmarks.anonymization.samples import load_split
from stylo_tf.anonymization import Anonymizer, DraftSource, GivenDraft, ModelDrafts, ParagraphRecord
from stylo_tf.anonymization.anonymizer import Plan
from stylo_tf.anonymization.drafts.checks import Checker
from stylo_tf.anonymization.drafts.faults import verdict
from stylo_tf.anonymization.drafts.paragraphs import sentence_spans
from stylo_tf.anonymization.engine.changes import Revision
from stylo_tf.anonymization.engine.selection import Strength
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.atomic import write_text
from stylo_tf.cli.draft_options import add_model_options, local_model
from stylo_tf.errors import InputError
from stylo_tf.reports.tables import text_table
from stylo_tf.text.reading import read_editable

DRAFT_SETS = ("drafts-retold", "drafts-from-briefs")
SETTINGS = ("own", "text")
_SAMPLE_POST = Path(__file__).parents[2] / "examples" / "post.txt"
_RATED, _CONTROLS, _SHORTEST_RATED = 200, 10, 8


@dataclass
class Tally:
    """Counts of paragraphs by status, of drafts by source and status, and of drafts by the kinds of their faults."""

    paragraphs: Counter[str] = field(default_factory=Counter)
    drafts: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    faults: Counter[str] = field(default_factory=Counter)

    def add(self, records: Sequence[ParagraphRecord]) -> None:
        for record in records:
            self.paragraphs[record.status] += 1
            for draft in filter(None, (record.chosen, *record.others, *record.refused)):
                self.drafts[draft.source][draft.status] += 1
                self.faults.update({fault.kind for fault in draft.faults})

    def __str__(self) -> str:
        total, drafted = self.paragraphs.total(), self.paragraphs.total() - self.paragraphs["rules"]
        return "\n".join(
            [
                f"Of {total} paragraphs, {drafted / total:.1%} got a draft; "
                f"of those, {self.paragraphs['doubtful'] / max(drafted, 1):.1%} are doubtful.",
                _verdict_table("drafts", self.drafts),
                "Drafts by fault: " + ", ".join(f"{kind} {count}" for kind, count in self.faults.most_common()),
            ]
        )


def _verdict_table(title: str, verdicts: dict[str, Counter[str]]) -> str:
    names = ("passed", "doubtful", "failed")
    rows = [
        [name, counts.total(), *(f"{100 * counts[status] / counts.total():.1f}" for status in names)]
        for name, counts in verdicts.items()
    ]
    return text_table([title, "count", *(f"{name}, %" for name in names)], rows)


@dataclass(frozen=True, eq=False)
class _SharingPlan(Plan):
    """Checks and levelling know nothing of the writer, so one text's settings can share them."""

    shared_checker: Checker
    shared_level: Callable[[str, Strength], tuple[Revision, ParsedText]]

    @cached_property
    def checker(self) -> Checker:
        return self.shared_checker

    def level(self, text: str, strength: Strength) -> tuple[Revision, ParsedText]:
        return self.shared_level(text, strength)


def _planted(
    plan: Plan, records: Sequence[ParagraphRecord], antonyms: dict[str, list[str]], chance: random.Random
) -> Iterator[tuple[str, str, str]]:
    """One fault of each kind in some draft of this text that passed: the kind, the paragraph and the faulty draft."""
    passed = [(record, plan.parsed.revised(record.chosen.text)) for record in records if record.chosen]
    passed = [(record, draft) for record, draft in passed if record.status == "passed"]
    plots = []
    for record, draft in passed:
        original = plan.parsed.text[record.start : record.end]
        others = (other for _, other in passed if other is not draft)
        neighbours = [o.text[slice(*span)].strip() for o in others for span in sentence_spans(o, 0, len(o.text))]
        sentences = [sentence for passage in draft.passages() for sentence in passage.sentences]
        # Levelling may have changed the draft since it was checked.
        if not plan.checker.check(original, draft.text):
            plots.append(Plot(original, draft, sentences, neighbours, antonyms, chance))
    for kind in KINDS:
        if found := next(filter(None, (plant(plot, kind) for plot in chance.sample(plots, len(plots)))), None):
            yield kind, *found


def _pairs(text: str, records: Sequence[ParagraphRecord]) -> Iterator[Pair]:
    for record in records:
        if record.chosen and len((before := text[record.start : record.end]).split()) >= _SHORTEST_RATED:
            yield Pair(record.status, before, record.chosen.text)


def _write_sheet(pairs: Sequence[Pair], work: Path, chance: random.Random) -> None:
    """Doubtful paragraphs and planted faults are mixed in as controls."""
    drawn = []
    for kind, count in (("passed", _RATED), ("doubtful", 2 * _CONTROLS), ("planted", _CONTROLS)):
        of_kind = [pair for pair in pairs if pair.kind == kind]
        drawn += chance.sample(of_kind, min(count, len(of_kind)))
    write_pairs(chance.sample(drawn, len(drawn)), work / "sheet.txt", work / "key.csv")


def measure_posts(arguments: argparse.Namespace) -> None:
    split, model, chance = load_split(arguments.data, "posts"), local_model(arguments), random.Random(0)
    antonyms = read_antonyms(arguments.data / "ru-lexicons" / "abramov" / "dict1w.txt")
    texts, caught = defaultdict[str, list[str]](list), {kind: Counter[str]() for kind in KINDS}
    tally, pairs, seconds = Tally(), list[Pair](), list[float]()
    with known_folder(split) as known:
        for author, samples in groupby(split.questioned, lambda sample: sample.author):
            anonymizers = {setting: anonymizer_for(setting, known, author) for setting in SETTINGS}
            for sample in samples:
                seed, files = len(seconds), (arguments.data / "ru-posts" / name / sample.key for name in DRAFT_SETS)
                sources: list[DraftSource] = [GivenDraft(read_editable(file), file.parts[-3]) for file in files]
                sources = [ModelDrafts(model, seed=seed)] if model else sources
                started, first = time.process_time(), anonymizers["own"].prepare(sample.text)
                level = cache(first.level)
                for setting, anonymizer in anonymizers.items():
                    plan = _SharingPlan(anonymizer, first.parsed, first.checker, level)
                    revision, records = plan.draft(sources, plan.revise(seed=seed), seed=seed)
                    texts[setting].append(revision.text)
                    write_text(arguments.work / setting / sample.key, revision.text)
                    if setting != "own":
                        continue
                    seconds.append(time.process_time() - started)
                    tally.add(records)
                    pairs += _pairs(sample.text, records)
                    for kind, before, after in _planted(plan, records, antonyms, chance) if seed % 2 else ():
                        caught[kind][verdict(plan.checker.check(before, after))] += 1
                        pairs += [Pair("planted", before, after)] if kind.startswith(("negation", "sentence")) else []
    _write_sheet(pairs, arguments.work, chance)
    print(tally, _verdict_table("planted fault", {kind: found for kind, found in caught.items() if found}), sep="\n\n")
    print(
        f"\nOur own processor time for an excerpt, start-up aside: median {sorted(seconds)[len(seconds) // 2]:.2f} s\n"
    )
    attack, versions = Attack(split), {"original": [sample.text for sample in split.questioned], **texts}
    print(outcome_table({name: attack(version) for name, version in versions.items()}))


def measure_model(arguments: argparse.Namespace) -> None:
    model, tally, anonymizer = local_model(arguments), Tally(), Anonymizer()
    if not model:
        raise InputError("--llm", "there is no model to measure", "Give its server's address")
    started, words = time.monotonic(), 0
    for path in arguments.texts:
        plan = anonymizer.prepare(read_editable(path), path)
        tally.add(plan.draft([ModelDrafts(model, seed=0)], plan.revise(seed=0), seed=0)[1])
        words += plan.parsed.tokens.word_count()
    print(f"{model.model}: {300 * (time.monotonic() - started) / words:.0f} s for 300 words\n{tally}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    posts, model = commands.add_parser("posts"), commands.add_parser("model")
    posts.add_argument("--data", type=Path, required=True)
    posts.add_argument("--work", type=Path, required=True, help="gets the rewrites, a blind sheet and its key")
    model.add_argument("texts", type=Path, nargs="*", default=[_SAMPLE_POST])
    for command, run in ((posts, measure_posts), (model, measure_model)):
        add_model_options(command)
        command.set_defaults(run=run)
    arguments = parser.parse_args()
    try:
        arguments.run(arguments)
    except InputError as error:
        raise SystemExit(str(error)) from error


if __name__ == "__main__":
    main()
