"""Runs and records as text."""

from collections.abc import Iterable, Iterator
from typing import Any

from stylo_tf.pipeline.artifacts import as_json
from stylo_tf.pipeline.records import Record
from stylo_tf.pipeline.runner import Step


def _findings(component: str, summary: dict[str, Any]) -> Iterator[str]:
    if component == "StatisticsGen":
        for split, own in summary.items():
            yield f"{split}: {own['works']:,} works by {len(own['authors']):,} authors, {own.get('words', 0):,} words"
    for key, label in (("metrics", "this model"), ("baseline_metrics", "last blessed")):
        if key in summary:
            yield f"{label}: {', '.join(f'{name} {value:.4f}' for name, value in summary[key].items())}"
    if "blessed" in summary:
        use = " for serving" if summary["for_serving"] else ""
        yield f"Blessed{use}." if summary["blessed"] else f"Not blessed{use}: {'; '.join(summary['objections'])}."
    if "reason" in summary:
        yield f"Nothing done: {summary['reason']}."
    elif "pushed" in summary:
        yield from (f"Pushed to {summary['pushed']}", *summary.get("notes", ()))
    elif "predictions" in summary:
        yield f"{summary['predictions']:,} lines in predictions.jsonl"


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
