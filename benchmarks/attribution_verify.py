"""`verify` on cases that its calibration never saw: ru-bench authors, against a reference from ru-background."""

import argparse
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np

from stylo_tf.attribution.metrics import cllr, equal_error_rate
from stylo_tf.attribution.verification import compare
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.loading import Corpus, load_corpus
from stylo_tf.corpus.works import Work, find_works


def _excerpts(works: list[Work], words: int) -> Corpus:
    cut = []
    for work in works:
        whole = work.read().split()
        cut.append(replace(work, text=" ".join(whole[max(len(whole) - words, 0) // 2 :][:words])))
    return load_corpus("benchmark", cut, FrontEnd("ru"))


def _by_author(folder: Path) -> list[list[Work]]:
    return [list(own) for _, own in groupby(find_works(folder), lambda work: work.author)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds ru-bench/ and ru-background/")
    parser.add_argument("--words", type=int, default=2000, help="of each questioned text")
    parser.add_argument("--authors", type=int, default=23, help="each gives one case of each kind")
    arguments = parser.parse_args()
    background = [own[:2] for own in _by_author(arguments.data / "ru-background") if len(own) > 1][:24]
    reference = _excerpts([work for own in background for work in own], 4000)
    knowns = [_excerpts(own[:2], 2000) for own in _by_author(arguments.data / "ru-bench/train")[: arguments.authors]]
    questions = [
        _excerpts(own[:1], arguments.words) for own in _by_author(arguments.data / "ru-bench/test")[: len(knowns)]
    ]
    same, different = (
        [compare(known, reference, questions[(at + shift) % len(knowns)]) for at, known in enumerate(knowns)]
        for shift in (0, 1)
    )
    ratios = [np.log(10) * np.array([case.log_likelihood_ratio for case in cases]) for cases in (same, different)]
    wins = [np.array([case.impostor_wins for case in cases]) for cases in (same, different)]
    print(f"{len(same)} + {len(different)} cases: Cllr {cllr(*ratios):.2f}, EER {equal_error_rate(*ratios):.1%}")
    print(f"The classic impostors score on the same cases: EER {equal_error_rate(*wins):.1%}")
    print(f"What `verify` expected from the reference: Cllr {same[0].cllr:.2f}, EER {same[0].equal_error_rate:.1%}")


if __name__ == "__main__":
    main()
