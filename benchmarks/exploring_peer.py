"""What `explore` does by default, in plain scikit-learn and SciPy. Prints the adjusted Rand index of its dendrogram."""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage, to_tree
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import scale


def main(folder: str) -> None:
    files = sorted(Path(folder).iterdir())
    counts = CountVectorizer(token_pattern=r"\w+").fit_transform(file.read_text(encoding="utf-8") for file in files)
    ranked = np.argsort(-np.asarray(counts.sum(axis=0))[0], kind="stable")
    spread, lengths = counts.getnnz(axis=0) / len(files), np.asarray(counts.sum(axis=1))

    def z_scores(words: int, culling: float) -> np.ndarray:
        return scale(counts[:, ranked[spread[ranked] >= culling][:words]].toarray() / lengths)

    clades: Counter[frozenset[int]] = Counter()
    for culling in (0, 0.2, 0.4):
        for words in range(100, 1001, 100):
            _, nodes = to_tree(linkage(pdist(z_scores(words, culling), "cosine"), "ward"), rd=True)
            clades.update(frozenset(node.pre_order()) for node in nodes)
    PCA(2).fit_transform(z_scores(1000, 0))
    authors = [file.name.partition("_")[0] for file in files]
    tree = linkage(pdist(z_scores(1000, 0), "cosine"), "ward")
    print(f"{adjusted_rand_score(authors, fcluster(tree, len(set(authors)), 'maxclust')):.4f}")


if __name__ == "__main__":
    main(sys.argv[1])
