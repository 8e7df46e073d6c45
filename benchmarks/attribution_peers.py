"""The two peers of the attribution benchmark. They get the same passages as we do, with typography normalised."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.svm import LinearSVC

from stylo_tf.corpus.documents import Document


class Split(NamedTuple):
    """Which works to learn from, and which questioned texts to answer."""

    works: NDArray[np.bool_]
    questions: NDArray[np.bool_]


def plain_text(document: Document) -> str:
    return " ".join(np.array(document.vocabulary, object)[document.ids])


def char_svm(
    works: Sequence[Document], authors: Sequence[str], questions: Sequence[Document], splits: Sequence[Split]
) -> NDArray[np.object_]:
    """scikit-learn's sublinear tf-idf of 20,000 character 3- and 4-grams and LinearSVC, on 500-word segments."""
    segments = [(plain_text(part), at) for at, work in enumerate(works) for part in work.split(500)]
    owners, counter = np.array([at for _, at in segments]), CountVectorizer(analyzer="char", ngram_range=(3, 4))
    known = counter.fit_transform(text for text, _ in segments)
    # Sublinear tf of a whole novel is nothing like a segment's, so a long text is the mean of its pieces.
    pieces = [(plain_text(part), at) for at, question in enumerate(questions) for part in question.split(2000)]
    askers, asked = np.array([at for _, at in pieces]), counter.transform(text for text, _ in pieces)
    answers = np.full(len(questions), None, object)
    for split in splits:
        rows = known[split.works[owners]]
        columns = np.sort(np.argsort(-np.asarray(rows.sum(axis=0))[0])[:20_000])
        tfidf = TfidfTransformer(sublinear_tf=True)
        svm = LinearSVC(class_weight="balanced", dual=True, tol=0.01, random_state=0)
        svm.fit(tfidf.fit_transform(rows[:, columns]), np.array(authors)[owners[split.works[owners]]])
        chosen, totals = split.questions[askers], np.zeros((len(questions), len(svm.classes_)))
        np.add.at(totals, askers[chosen], svm.decision_function(tfidf.transform(asked[chosen][:, columns])))
        answers[split.questions] = svm.classes_[totals[split.questions].argmax(axis=1)]
    return answers


def faststylometry(
    works: Sequence[Document], authors: Sequence[str], questions: Sequence[Document], splits: Sequence[Split]
) -> NDArray[np.object_]:
    """Tuned: 1,000 words, and its filter of Latin letters off."""

    def corpus(tokens: list[list[str]], names: Sequence[str], rows: NDArray[np.bool_]) -> Corpus:
        kept = np.flatnonzero(rows).tolist()
        return Corpus([names[at] for at in kept], [f"{at:07}" for at in kept], [tokens[at] for at in kept])

    known, asked = ([tokenise_remove_pronouns_en(plain_text(own)) for own in some] for some in (works, questions))
    answers = np.full(len(questions), None, object)
    for split in splits:
        train, test = corpus(known, authors, split.works), corpus(asked, ["?"] * len(asked), split.questions)
        answers[split.questions] = calculate_burrows_delta(train, test, 1000, tok_match_pattern="").idxmin().to_numpy()
    return answers


PEERS = {"plain character SVM": char_svm, "faststylometry": faststylometry}
