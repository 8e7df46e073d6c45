"""Ratios of speed, each against a peer in the same run, on PAN 2012 task I.

All are in CPU time on one thread, but for `cores`, which is in wall time and needs two idle cores.
Needs Linux or macOS.
"""

import argparse
import compileall
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import stylo_tf
from benchmarks import speed_peers
from benchmarks.speed_processes import ONE_THREAD, STYLO_TF, run

_PREPARE = (
    "import sys; from stylo_tf.corpus.loading import *; works = unlabelled_works(sys.argv[1:]);"
    "load_corpus('', works, FrontEnd('en'))"
)


class Race(NamedTuple):
    ours: float
    peer: float
    note: str = ""


def _cpu_seconds(function: Callable[[], object]) -> float:
    started = time.process_time()
    function()
    return time.process_time() - started


def _in_turn(ours: Callable[[], float], peer: Callable[[], float], rounds: int, note: str = "") -> Race:
    """Medians of runs that alternate, so that a busy spell slows both."""
    own, theirs = zip(*((ours(), peer()) for _ in range(rounds)), strict=True)
    return Race(median(own), median(theirs), note)


@cache
def _corpus(folder: Path) -> Any:
    from stylo_tf.attribution import Settings
    from stylo_tf.attribution.training import read_corpus

    return read_corpus(folder, Settings())


def _windows(document: Any) -> Any:
    import numpy as np

    return speed_peers.padded_windows(np.split(document.tags.astype(np.int32) + 1, document.bounds[1:-1]))


def _fitted(corpus: Any, steps: int) -> Any:
    from stylo_tf.attribution import SyntacticNetwork
    from stylo_tf.models import Recipe

    return SyntacticNetwork(recipe=replace(Recipe(), steps=(steps, steps))).fit(corpus.documents, corpus.labels)


def inference(pan: Path) -> Race:
    """The peer's windows are padded beforehand, and ours are cut while the clock runs."""
    import numpy as np

    corpus = _corpus(pan / "test")
    ours, windows = _fitted(corpus, 1), np.concatenate(list(map(_windows, corpus.documents)))
    plain = speed_peers.plain_network(len(ours.names_), len(corpus.authors))
    plain.predict(windows[:513], 256, verbose=0)
    return _in_turn(
        lambda: _cpu_seconds(lambda: ours.author_scores(corpus.documents)),
        lambda: _cpu_seconds(lambda: plain.predict(windows, 256, verbose=0)),
        rounds=3,
        note=f"{len(windows):,} windows",
    )


def epoch(pan: Path) -> Race:
    """Neither's tracing is counted. The peer's windows are padded beforehand, and ours are drawn as it trains."""
    import numpy as np

    corpus = _corpus(pan / "train")
    windows = list(map(_windows, corpus.documents))
    plain = speed_peers.plain_network(len(_fitted(corpus, 1).names_), len(corpus.authors))
    authors = np.repeat(corpus.labels, list(map(len, windows)))
    steps, peer = speed_peers.plain_epoch(plain, np.concatenate(windows), authors)
    ours = _cpu_seconds(lambda: _fitted(corpus, steps + 1)) - _cpu_seconds(lambda: _fitted(corpus, 1))
    return Race(ours, peer, f"{steps} steps")


def _files_to_verdicts(pan: Path, peer_name: str, *flags: str) -> Race:
    with tempfile.TemporaryDirectory() as model:
        training = run(*STYLO_TF, "train", f"--corpus={pan / 'train'}", f"--model={model}", *flags)
        asking = run(*STYLO_TF, "attribute", f"--model={model}", "--format=json", pan / "test")
    peer = run(sys.executable, "-m", "benchmarks.speed_peers", peer_name, pan)
    told, truth = json.loads(peer.output), [path.parent.name for path in sorted(pan.glob("test/*/*"))]
    answers = [own["author"] for own in json.loads(asking.output)], told["authors"]
    ours, theirs = (sum(map(str.__eq__, own, truth)) for own in answers)
    note = f"train {training.cpu:.1f} s + attribute {asking.cpu:.1f} s; {ours} novels right, the peer {theirs}"
    if "unspent" in told:
        note += (
            f"; of the peer's time {told['tagging']:.0f} s is NLTK's, and {told['unspent']:.0f} s scaled from one epoch"
        )
    return Race(training.cpu + asking.cpu, peer.cpu + told.get("unspent", 0), note)


def ranking(pan: Path) -> Race:
    """What the peer does, and no more: `Delta` on the files' texts."""
    ours, peer = (run(sys.executable, "-m", "benchmarks.speed_peers", name, pan) for name in ("our_delta", "delta"))
    truth = [path.parent.name for path in sorted(pan.glob("test/*/*"))]
    right = [sum(map(str.__eq__, json.loads(done.output)["authors"], truth)) for done in (ours, peer)]
    return Race(ours.cpu, peer.cpu, f"{right[0]} novels right, the peer {right[1]}")


def delta(pan: Path) -> Race:
    """With the audit and the calibration."""
    return _files_to_verdicts(pan, "delta", "--architecture=delta", "--frequent_words=1000")


def default(pan: Path) -> Race:
    return _files_to_verdicts(pan, "default")


def cores(pan: Path) -> Race:
    """All 42 novels from files to tags, as `train` reads them, with start-up."""

    def prepare(count: int) -> float:
        return run(sys.executable, "-c", _PREPARE, pan / "train", pan / "test", STYLO_TF_CORES=str(count)).wall

    return _in_turn(lambda: prepare(2), lambda: prepare(1), rounds=3, note="wall time")


def help_(pan: Path) -> Race:
    commands = (*STYLO_TF, "--help"), (sys.executable, "-c", "import numpy")
    ours, peer = (run(*command).megabytes for command in commands)
    note = f"{ours:.0f} MB against {peer:.0f} MB"
    return _in_turn(lambda: run(*commands[0]).cpu, lambda: run(*commands[1]).cpu, rounds=15, note=note)


# `help` comes first, since a child's peak memory counts from its parent's.
PARTS = {
    "help": (help_, "--help, against importing NumPy"),
    "cores": (cores, "Text preparation on two cores, against one"),
    "inference": (inference, "Network inference, against the plain network"),
    "epoch": (epoch, "A training epoch, against the plain network"),
    "ranking": (ranking, "Files to Delta's ranking, against faststylometry"),
    "delta": (delta, "Files to verdicts with Delta, against faststylometry"),
    "default": (default, "The same with the default model, against NLTK + SVM + the plain network"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds pan12-I/ and nltk_data/")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    os.environ.update(ONE_THREAD)
    # As pip leaves an installed package, and the peers.
    compileall.compile_dir(Path(stylo_tf.__file__).parent, quiet=1)
    for name, (measure, title) in PARTS.items():
        if name in arguments.parts:
            ours, peer, note = measure(arguments.data / "pan12-I")
            print(f"{title}: {peer / ours:.2f} times as fast")
            print(f"  {ours:.3g} s against {peer:.3g} s; {note}", flush=True)


if __name__ == "__main__":
    main()
