"""How likely given texts are. Texts with one brief share its encoding, and the prefixes that they have in common."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from stylo_tf.models.rewriter.batches import by_length, padded
from stylo_tf.models.rewriter.inference import Network, attention_bias

_BATCH = 24


class Choice(NamedTuple):
    """A brief's ids, and the ids of the texts to score: whole, or only their beginnings."""

    inputs: Sequence[int]
    targets: Sequence[Sequence[int]]


def shared_length(sequences: Sequence[Sequence[object]]) -> int:
    """The length of the beginning that all have in common."""
    return sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, zip(*sequences, strict=False)))


class _Tree:
    """The prefixes of a choice's targets. `paths[t][i]` is the node that predicts piece `i` of target `t`."""

    def __init__(self, choice: Choice, skipped: int) -> None:
        self.choice, self.skipped = choice, skipped
        self.pieces, self.depths = [0], [0]
        self.paths: list[list[int]] = []
        children: dict[tuple[int, int], int] = {}
        for target in choice.targets:
            path = [0]
            for piece in target[:-1]:
                if (path[-1], piece) not in children:
                    children[path[-1], piece] = len(self.pieces)
                    self.pieces.append(piece)
                    self.depths.append(len(path))
                path.append(children[path[-1], piece])
            self.paths.append(path[: len(target)])


def _score_trees(network: Network, trees: Sequence[_Tree]) -> list[list[float]]:
    ids, depths = padded([tree.pieces for tree in trees]), padded([tree.depths for tree in trees])
    visible = np.tile(np.eye(ids.shape[1], dtype=bool), (len(trees), 1, 1))
    for sees, tree in zip(visible, trees, strict=True):
        for path in tree.paths:
            sees[np.ix_(path, path)] = np.tri(len(path), dtype=bool)
    memory = network.encode([tree.choice.inputs for tree in trees])
    states = network.decoder(network.embed(ids), depths, attention_bias(visible), memory)
    wanted = depths >= np.array([tree.skipped for tree in trees])[:, None]
    rows, scores = wanted.cumsum().reshape(ids.shape) - 1, network.log_probabilities(states[wanted])
    return [
        [
            float(scores[row_of[path[tree.skipped :]], list(target[tree.skipped :])].sum())
            for path, target in zip(tree.paths, tree.choice.targets, strict=True)
        ]
        for row_of, tree in zip(rows, trees, strict=True)
    ]


def score(network: Network, choices: Sequence[Choice], relative: bool = False) -> list[list[float]]:
    """The log-probability of each target. `relative` leaves out the beginning that a choice's targets all share."""
    trees = []
    for choice in choices:
        shared = shared_length(choice.targets) if relative else 0
        trees.append(_Tree(choice, min(shared, max(map(len, choice.targets), default=1) - 1)))
    return by_length(trees, lambda tree: len(tree.pieces), _BATCH, lambda batch: _score_trees(network, batch))
