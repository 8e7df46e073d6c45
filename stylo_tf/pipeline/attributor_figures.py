"""What the gate knows of an attributor: its top candidates, and the verdicts that its users would get."""

from collections.abc import Collection

import numpy as np

from stylo_tf.attribution.calibration import Verdict
from stylo_tf.attribution.evaluation import evaluate
from stylo_tf.attribution.held_out import SEGMENT_SENTENCES
from stylo_tf.attribution.model import Attributor
from stylo_tf.attribution.rates import interval
from stylo_tf.corpus.documents import Document
from stylo_tf.corpus.loading import Corpus, Source
from stylo_tf.pipeline.example_gen import Text
from stylo_tf.pipeline.task import Figures, Share

Works = list[tuple[Text, Document]]


def _share(count: int, of: int, works: Works) -> Share:
    return Share(count=count, of=of, interval=interval(count / of, len(works)))


def _names_given(model: Attributor, works: Works, passage_words: int) -> list[tuple[str, str | None]]:
    """For each passage, its author and the name that it gets, if any."""
    passages = [(text.author, part) for text, document in works for part in document.split(passage_words)]
    measures = model.measure([part for _, part in passages])
    winners, verdicts = model.calibration.logits(measures).argmax(axis=1), model.calibration.verdicts(measures)
    return [
        (author, model.authors[winner] if verdict == Verdict.ATTRIBUTED else None)
        for (author, _), winner, verdict in zip(passages, winners, verdicts, strict=True)
    ]


def attributor_figures(model: Attributor, works: Works, candidates: Collection[str], passage_words: int) -> Figures:
    """The works of others than the `candidates` count only for wrong names."""
    known = [(text, document) for text, document in works if text.author in candidates]
    sources = [Source(*text[:4], document.word_count) for text, document in known]
    result = evaluate(Corpus("the eval split", model.front_end, sources, [document for _, document in known]), model)
    segments = sum(len(document.segments(SEGMENT_SENTENCES)) for _, document in known)
    answers = _names_given(model, works, passage_words)
    for_candidates = [name for author, name in answers if author in candidates]
    shares = {
        "segment_accuracy": _share(int(np.trace(result.confusion)), segments, known),
        "accuracy": _share(sum(work.predicted == work.author for work in result.works), len(known), known),
        "refusals": _share(for_candidates.count(None), len(for_candidates), known),
        "wrong_names": _share(sum(name not in (None, author) for author, name in answers), len(answers), works),
    }
    metrics = {name: share.count / share.of for name, share in shares.items()}
    metrics["calibration_error"] = 1.0 if result.calibration_error is None else result.calibration_error
    metrics["shortest_words"] = model.calibration.fewest_words
    return Figures(works=len(works), metrics=metrics, shares=shares)
