"""Two more views of safety: an attacker retrained on anonymized texts, and the shape of the paper's Table 6."""

import argparse

import numpy as np

from benchmarks.anonymization.attackers import ATTACKERS
from benchmarks.anonymization.rewriting import Setting, parse_setting
from benchmarks.anonymization.safety import add_common_arguments, labels_of, rewrite_samples
from benchmarks.anonymization.samples import load_split, take_samples
from stylo_tf.reports.tables import text_table

_WORDS, _TABLE_6_AUTHORS = 2000, 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_common_arguments(parser)
    parser.add_argument("--setting", type=parse_setting, default=Setting("own"))
    arguments = parser.parse_args()
    split, work, setting = (
        load_split(arguments.data, arguments.split),
        arguments.work / arguments.split,
        arguments.setting,
    )
    questioned, known = take_samples(split.questioned, _WORDS, 5), take_samples(split.known, _WORDS, 3)
    labels, known_labels = labels_of(questioned, split), labels_of(known, split)
    rewritten, known_rewritten = (
        np.array(
            [one["text"] for one in rewrite_samples(samples, [setting], split, work / name, _WORDS, False)[setting]],
            object,
        )
        for samples, name in ((questioned, "rewrites"), (known, "known-rewrites"))
    )
    originals, known_originals = (np.array([sample.text for sample in some], object) for some in (questioned, known))

    def accuracies(texts: np.ndarray, authors: np.ndarray, tests: list[np.ndarray], truth: np.ndarray) -> np.ndarray:
        """In %, by test and by attacker."""
        attackers = [ATTACKERS[name]() for name in arguments.attackers]
        for attacker in attackers:
            attacker.fit(list(texts), authors)
        return np.array(
            [
                [100 * (one.author_scores(list(test)).argmax(axis=1) == truth).mean() for one in attackers]
                for test in tests
            ]
        )

    rows = [
        [name, *accuracies(texts, known_labels, [rewritten], labels)[0].round().astype(int)]
        for name, texts in (("originals", known_originals), ("anonymized", known_rewritten))
    ]
    print(f"Accuracy on {len(rewritten)} samples anonymized at {setting}, after training on {len(known)} samples")
    print(text_table(["trained on", *arguments.attackers], rows))

    rows, tested = [], labels < _TABLE_6_AUTHORS
    for each in range(1, 6):
        # An author's samples come from their works in turn.
        chosen = [
            np.flatnonzero(known_labels == author)[::3].tolist() + np.flatnonzero(known_labels == author)[1::3].tolist()
            for author in range(_TABLE_6_AUTHORS)
        ]
        picked = np.concatenate([own[:each] for own in chosen])
        found = accuracies(
            known_originals[picked], known_labels[picked], [originals[tested], rewritten[tested]], labels[tested]
        )
        rows.append([len(picked), *found.mean(axis=1).round().astype(int)])
    print(f"\nThe first {_TABLE_6_AUTHORS} authors; mean accuracy of the attackers on {tested.sum()} samples")
    print(text_table(["training texts", "original", "anonymized"], rows))


if __name__ == "__main__":
    main()
