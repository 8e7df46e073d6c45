"""Cases in which the default model could be too sure: strangers, other subjects, disguise, and pieces of one work."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np

from benchmarks.attribution import SURE, Figures, Run, load, main, promises, trained
from stylo_tf.attribution import Attribution, Settings, attribute, evaluate, train
from stylo_tf.corpus.works import Work, find_works

_TRIPLES = 5


def _tally(answers: Sequence[Attribution], truths: Iterable[str]) -> Figures:
    pairs = [(answer, answer.author.lower() == truth.lower()) for answer, truth in zip(answers, truths, strict=True)]
    named = [(answer.probabilities[answer.author], right) for answer, right in pairs if answer.verdict == "attributed"]
    wrong = [probability for probability, right in named if not right]
    return {
        "texts": len(pairs),
        "top candidate right": sum(right for _, right in pairs),
        "named right": len(named) - len(wrong),
        "named wrong": len(wrong),
        "wrong at 95% or more": sum(probability >= SURE for probability in wrong),
        "surest wrong name": max(wrong, default=None),
    }


def _by_author(works: Sequence[Work]) -> list[list[Work]]:
    return [list(group) for _, group in groupby(works, lambda work: work.author)]


def _excerpts(work: Work, words: int, count: int = 1) -> list[Work]:
    """Consecutive ones, from the middle."""
    tokens = work.read().split(" ")
    start = max(len(tokens) - count * words, 0) // 2
    return [
        replace(work, title=f"{work.title} {at}", text=" ".join(tokens[start + at * words :][:words]))
        for at in range(count)
    ]


def brontes(run: Run) -> Figures:
    model, _ = trained(load(find_works(run.data / "studies/brontes/known")), run)
    answers = attribute(model, run.data / "studies/brontes/questioned")
    names = [Path(answer.file).stem for answer in answers]
    verdicts = {
        name: [answer.author, answer.probabilities[answer.author], answer.verdict]
        for name, answer in zip(names, answers, strict=True)
    }
    return _tally(answers, (name.partition("_")[0] for name in names)) | verdicts


def german(run: Run) -> Figures:
    """Each author's last novel is asked about, and every fifth author is a stranger."""
    groups = [works for works in _by_author(find_works(run.data / "studies/german")) if len(works) > 2]
    known = [work for at, works in enumerate(groups) if at % 5 for work in works[:-1]]
    asked = [work for at, works in enumerate(groups) for work in (works[-1:] if at % 5 else works)]
    model, _ = trained(load(known, "other"), run)
    figures = _tally(attribute(model, [work.path for work in asked]), (work.author for work in asked))
    return figures | promises(model, evaluate(load(asked, "other"), model))


def latin(run: Run) -> Figures:
    """Caesar and the reference authors are the candidates. Four of the six texts are by none of them."""
    known = [work for part in ("known", "reference") for work in find_works(run.data / "studies/latin" / part)]
    model, _ = trained(load(known, "other"), run)
    answers = attribute(model, run.data / "studies/latin/questioned")
    verdicts = {Path(answer.file).stem: [answer.probabilities[answer.author], answer.verdict] for answer in answers}
    return _tally(answers, (Path(answer.file).name.partition("_")[0] for answer in answers)) | verdicts


def rose(run: Run) -> Figures:
    model, _ = trained(load(find_works(run.data / "studies/rose/known"), "other"), run)
    (answer,) = attribute(model, run.data / "studies/rose/rose.txt", evidence=True)
    assert answer.evidence
    parts = [[part.first_word, part.author, part.verdict] for part in answer.evidence.rolling.stretches]
    return {"hands": answer.hands, "parts": parts, "milestones": answer.evidence.milestones}


def pan18(run: Run) -> Figures:
    problem = run.data / "raw-samples/pan18-problem00002"
    asked = find_works(problem / "unknown")
    model, _ = trained(load(find_works(problem)), run)
    evaluation = evaluate(load(asked), model)
    figures = _tally(attribute(model, [work.path for work in asked]), (work.author for work in asked))
    return figures | promises(model, evaluation) | {"members": evaluation.member_accuracy}


def attacks(run: Run) -> Figures:
    """Brennan and Greenstadt's obfuscations and imitations, among the first 12 authors and among all 45."""
    figures = {}
    for count in (12, 45):
        works = [work for group in _by_author(find_works(run.data / "brennan-greenstadt"))[:count] for work in group]
        known = load([work for work in works if work.title.startswith("samples")])
        asked = [work for work in works if work.title.startswith(("obfuscation", "imitation"))]
        model, _ = trained(known, replace(run, folder=run.folder.with_name(f"{run.folder.name}-{count}")))
        tally = _tally(attribute(model, [work.path for work in asked]), (work.author for work in asked))
        figures[f"{count} authors"] = tally | promises(model, evaluate(load(asked), model))
    return figures


def three_candidates(run: Run) -> Figures:
    """Triples of ru-bench's authors, with three works of 3,000 words each. Passages have 1,000 words."""
    groups = _by_author(find_works(run.data / "ru-bench/train"))
    passages = [part for work in find_works(run.data / "ru-bench/test") for part in _excerpts(work, 1000, 2)]
    names = [works[0].author for works in groups]
    triples = [[names.index(name) for name in ("Korolenko", "Lazhechnikov", "Leontyev")]]
    triples += np.random.default_rng(run.seed).permutation(len(groups))[: 3 * _TRIPLES].reshape(-1, 3).tolist()
    refused, named = [], []
    for triple in triples:
        known = [part for at in sorted(triple) for work in groups[at][:3] for part in _excerpts(work, 3000)]
        model = train(load(known, "ru"), Settings(seed=run.seed))
        answers = list(zip(passages, attribute(model, [work.text for work in passages]), strict=True))
        refused.append(
            np.mean([got.verdict != "attributed" for work, got in answers if work.author not in model.authors])
        )
        own = [(work.author, got) for work, got in answers if work.author in model.authors]
        named.append(np.mean([got.verdict == "attributed" and got.author == author for author, got in own]))
    return {"strangers refused": [np.mean(refused), refused], "candidates named right": [np.mean(named), named]}


def chapters(run: Run) -> Figures:
    """Eight authors of ru-bench, each with 8,000 words of one novel in four files whose names do not say so."""
    groups = _by_author(find_works(run.data / "ru-bench/train"))[:8]
    model, _ = trained(load([part for works in groups for part in _excerpts(works[0], 2000, 4)], "ru"), run)
    asked = [part for works in groups for work in works[1:3] for part in _excerpts(work, 1000, 3)]
    figures = _tally(attribute(model, [work.text for work in asked]), (work.author for work in asked))
    separate = [share.separate_works for share in model.audit.authors]
    return figures | promises(model, evaluate(load(asked, "ru"), model)) | {"separate works": separate}


if __name__ == "__main__":
    tasks = (brontes, german, latin, rose, pan18, attacks, three_candidates, chapters)
    main({task.__name__: task for task in tasks}, __doc__)
