"""`explore`: its known answers, and its speed and growth against plain scikit-learn and SciPy. Needs Linux or macOS."""

import argparse
import compileall
import json
import sys
import tempfile
from pathlib import Path
from statistics import median

import stylo_tf
from benchmarks.speed_processes import STYLO_TF, run
from stylo_tf.exploration import explore
from stylo_tf.exploration.choices import DISTANCES

_DISPUTED = {"galbraith": "galbraith_cuckoos", "lee": "HarperLee_Watchman_2015"}


def answers(studies: Path, rounds: int) -> None:
    for name, disputed in _DISPUTED.items():
        for distance in DISTANCES:
            found = explore(studies / f"tables/{name}_table_with_frequencies.txt", distance=distance)
            text = found.texts[found.names.index(disputed)]
            print(f"{disputed}, {distance}: nearest to {text.nearest}, in {text.steadiness:.0%} of settings")
    lee = explore(studies / "tables/lee_table_with_frequencies.txt", distance="burrows", frequent_words=3000)
    print(f"Burrows's Delta between {lee.names[0]} and {lee.names[1]}: {lee.distances[0, 1]:.4f}")
    for distance in DISTANCES:
        print(
            f"German, {distance}: adjusted Rand index {explore(studies / 'german', distance=distance).rand_index:.3f}"
        )


def speed(studies: Path, rounds: int) -> None:
    compileall.compile_dir(Path(stylo_tf.__file__).parent, quiet=2)
    german = studies / "german"
    commands = (*STYLO_TF, "explore", german), (sys.executable, "-m", "benchmarks.exploring_peer", german)
    ours, peers = zip(*([run(*command) for command in commands] for _ in range(rounds)), strict=True)
    own, peer = (median(done.cpu for done in runs) for runs in (ours, peers))
    print(f"explore {own:.2f} s, the peer {peer:.2f} s: {peer / own:.2f} times as fast")
    index = json.loads(run(*commands[0], "--format=json").output)["rand_index"]
    print(f"Adjusted Rand index {index:.3f}, the peer's {peers[0].output.strip()}")


def growth(studies: Path, rounds: int) -> None:
    """Ten times the texts. Each copy lacks another tenth of its lines."""
    with tempfile.TemporaryDirectory() as scratch:
        for copies in (1, 10):
            folder = Path(scratch, str(copies))
            for number, file in enumerate(sorted((studies / "german").iterdir())):
                lines = file.read_text(encoding="utf-8").splitlines()
                (side := folder / "ab"[number % 2]).mkdir(parents=True, exist_ok=True)
                for copy in range(copies):
                    kept = (line for at, line in enumerate(lines) if at % 10 != copy)
                    (side / f"{number}_{copy}.txt").write_text("\n".join(kept), encoding="utf-8")
            for command in (("explore", folder), ("contrast", folder / "a", folder / "b")):
                done = run(*STYLO_TF, *command)
                print(f"{command[0]}, {copies} times: {done.cpu:.1f} s, {done.megabytes:.0f} MB")


def main() -> None:
    tasks = {task.__name__: task for task in (speed, growth, answers)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds studies/")
    parser.add_argument("--only", choices=tasks, action="append", help="default: all")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    for name in arguments.only or tasks:
        tasks[name](arguments.data / "studies", arguments.rounds)


if __name__ == "__main__":
    main()
