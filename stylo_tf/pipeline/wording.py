"""Runs and records as text."""

from collections.abc import Iterable, Iterator
from typing import Any

from stylo_tf.pipeline.artifacts import as_json
from stylo_tf.pipeline.records import Record
from stylo_tf.pipeline.runner import Step
from stylo_tf.pipeline.withdrawal import Rollback


def _figure(value: float, share: dict[str, Any] | None) -> str:
    if share is None:
        return f"{value:,}" if isinstance(value, int) else f"{value:.4f}"
    low, high = share["interval"]
    return f"{value:.4f} ({share['count']:,} of {share['of']:,}; 95% interval {low:.2f} to {high:.2f})"


def _findings(component: str, summary: dict[str, Any]) -> Iterator[str]:
    if component == "StatisticsGen":
        for split, own in summary.items():
            yield f"{split}: {own['works']:,} works by {len(own['authors']):,} authors, {own.get('words', 0):,} words"
    for prefix, label in (("", "This model"), ("baseline_", "The last blessed model")):
        if f"{prefix}metrics" in summary:
            judged = (
                f", with verdicts on passages of {words:,} words" if (words := summary.get("passage_words")) else ""
            )
            yield f"{label}, on {summary['works']:,} held-out works{judged}:"
            for name, value in summary[f"{prefix}metrics"].items():
                yield f"  {name} {_figure(value, summary[f'{prefix}shares'].get(name))}"
    if "blessed" in summary:
        use = " for serving" if summary["for_serving"] else ""
        yield f"Blessed{use}." if summary["blessed"] else f"Not blessed{use}: {'; '.join(summary['objections'])}."
    if "reason" in summary:
        yield f"Nothing done: {summary['reason']}."
    elif "pushed" in summary:
        yield from (f"Pushed to {summary['pushed']}", *summary.get("notes", ()))
    elif "predictions" in summary:
        origin = f", from the last blessed model, {summary['stand_in']}" if summary.get("stand_in") else ""
        yield f"{summary['predictions']:,} lines in predictions.jsonl{origin}"


def describe_steps(steps: Iterable[Step]) -> str:
    lines = []
    for step in steps:
        lines.append(f"{step.component:<14}{'cached' if step.cached else 'ran':<8}{step.artifact.folder}")
        lines += [f"  {finding}" for finding in _findings(step.component, step.artifact.summary)]
    return "\n".join(lines)


def describe_lineage(records: Iterable[Record]) -> str:
    lines = []
    for record in records:
        lines.append(f"{record.component} made {record.artifact} {record.sha256[:12]}")
        lines.append(f"  at {record.made}, in stylo-tf {record.stylo_tf}, with {as_json(record.parameters)}")
        if record.component == "ExampleGen":
            lines += [f"  {work['sha256'][:12]}  {work['source']}" for work in record.data]
    return "\n".join(lines)


def describe_rollback(result: Rollback) -> str:
    lines = [f"Withdrew {result.withdrawn}", f"The last blessed model is now {result.restored}"]
    return "\n".join([*lines, *(f"Serving an earlier version again, as {folder}" for folder in result.served)])
