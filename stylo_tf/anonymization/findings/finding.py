"""A finding, its kinds, and their order."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.ru.giveaways.clues import Clue
from stylo_tf.text.spans import Span

Group = Literal["tie", "self", "fact", "habit"]
Key = tuple[str, str]

# Each kind's usual weight. Those of facts and of statements are judgements of how few people one fits.
_WEIGHTS: dict[Group, dict[str, float]] = {
    "tie": {"shared_phrase": 1.0, "shared_spelling": 1.1, "shared_word": 1.0, "shared_name": 1.1, "shared_mark": 0.4},
    "self": {
        **{"own_name": 1.0, "only": 0.9, "job": 0.75, "health": 0.7, "town": 0.7, "age": 0.65, "tenure": 0.6},
        **{"home": 0.55, "family": 0.55, "workplace": 0.5, "detail": 0.5, "gender": 0.4},
    },
    "fact": {
        **{"phone": 1.0, "email": 1.0, "card": 1.0, "document": 0.95, "account": 0.95, "address": 0.9},
        **{"person": 0.6, "number": 0.55, "organization": 0.45, "place": 0.45, "date": 0.5, "time": 0.4},
        **{"link": 0.4, "amount": 0.3},
    },
    "habit": {"error": 0.35, "odd_word": 0.25, "manner": 0.25, "comma": 0.2, "overused": 0.2, "typing": 0.15},
}
GROUPS: dict[str, Group] = {kind: group for group, kinds in _WEIGHTS.items() for kind in kinds}


@dataclass(frozen=True)
class Echo:
    """Where one of the writer's other texts has the same. `line[start:end]` are the shared words."""

    source: str
    line: str
    start: int
    end: int


@dataclass(frozen=True)
class Finding:
    """`text` stands from `start` to `end`, and again at each of `repeats`. `weight` runs from 0 to 1, the worst.

    `replacement` is a wording that tells less, or None where no rule has one. `reason` quotes nothing of any text.
    """

    kind: str
    group: Group
    text: str
    start: int
    end: int
    reason: str
    weight: float
    replacement: str | None = None
    echo: Echo | None = None
    repeats: tuple[Span, ...] = ()

    @property
    def spans(self) -> tuple[Span, ...]:
        return ((self.start, self.end), *self.repeats)


def make_finding(text: str, clue: Clue, say: Wording, **values: object) -> Finding:
    """`values` fill in the reason."""
    group = GROUPS[clue.kind]
    return Finding(
        kind=clue.kind,
        group=group,
        text=text[clue.start : clue.end],
        start=clue.start,
        end=clue.end,
        reason=say(f"reason_{clue.kind}", **values),
        weight=round(min(_WEIGHTS[group][clue.kind] * clue.strength, 1.0), 3),
        replacement=clue.replacement,
    )


def _order(finding: Finding) -> tuple[float, int, int]:
    return -finding.weight, finding.start, -finding.end


def _is_absorbed(finding: Finding, span: Span, by: Finding, its_span: Span) -> bool:
    """Of two that overlap, the worse stands for both, unless the other says something else of the writer."""
    if finding.kind == by.kind or span == its_span:
        return finding.kind == by.kind or "gender" not in (finding.kind, by.kind)
    is_inside = its_span[0] <= span[0] and span[1] <= its_span[1]
    return is_inside and finding.group != "self" and finding.kind != "error" and by.kind != "gender"


def worst_first(text: str, findings: Iterable[Finding], lemma_of: Callable[[str], str]) -> tuple[Finding, ...]:
    """Drops what a worse finding covers, keeping its echo and replacement, and gathers repeats of the same words."""
    kept: dict[Key, Finding] = {}
    covering: dict[int, list[tuple[Key, Span]]] = defaultdict(list)
    # A tie that lies in a fact or a statement adds its weight to that, which says more exactly what is wrong.
    for finding in sorted(findings, key=lambda found: (found.group in ("tie", "habit"), *_order(found))):
        free = []
        for span in finding.spans:
            worse = (found for place in range(*span) for found in covering[place])
            key = next((key for key, its in worse if _is_absorbed(finding, span, kept[key], its)), None)
            if key is None:
                free.append(span)
                continue
            absorber = kept[key]
            fits = absorber.replacement is None and span == absorber.spans[0]
            replacement = finding.replacement if fits else absorber.replacement
            kept[key] = replace(absorber, replacement=replacement)
            if finding.echo and not absorber.echo:
                weight = round(1 - (1 - absorber.weight) * (1 - finding.weight), 3)
                kept[key] = replace(kept[key], echo=finding.echo, weight=weight)
        if free:
            (start, end), *repeats = free
            words = text[start:end].lower()
            # Each place of a gendered form is mended in its own way.
            key = (finding.kind, f"{start}" if finding.kind == "gender" else " ".join(map(lemma_of, words.split())))
            if key in kept:
                kept[key] = replace(kept[key], repeats=tuple(sorted([*kept[key].repeats, *free])))
            else:
                kept[key] = replace(finding, text=text[start:end], start=start, end=end, repeats=tuple(repeats))
            for span in free:
                for place in range(*span):
                    covering[place].append((key, span))
    return tuple(sorted(kept.values(), key=_order))
