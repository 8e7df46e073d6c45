import gzip
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stylo_tf.attribution import Settings, attribute, prepare, train
from stylo_tf.attribution.training import read_corpus, survey
from stylo_tf.corpus.folds import NEVER_HELD_OUT, find_units
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.masked import read_masked
from stylo_tf.corpus.spill import Spill
from stylo_tf.errors import InputError

PLAIN = FrontEnd("other", tagged=False)


@given(st.text("Ab c.!,“ ", min_size=1, max_size=200), st.integers(1, 20))
def test_parts_cover_a_text_exactly(text, words):
    document = PLAIN.read(text)
    parts = document.split(words)
    np.testing.assert_array_equal(np.concatenate([part.ids for part in parts]), document.ids)
    assert sum(part.word_count for part in parts) == document.word_count


@given(st.lists(st.integers(2, 7), min_size=2, max_size=5), st.integers(2, 30))
def test_every_fold_trains_on_every_author_and_families_stay_together(counts, fold_count):
    labels = np.repeat(np.arange(len(counts) + 1), [2 * count for count in counts] + [2])
    families = np.arange(len(labels)) // 2
    folds = find_units([None] * len(labels), labels, families).folds(fold_count)
    np.testing.assert_array_equal(folds[::2], folds[1::2])
    np.testing.assert_array_equal(folds == NEVER_HELD_OUT, labels == len(counts))
    assert all(set(labels[folds != fold]) == set(labels) for fold in range(fold_count))
    if fold_count >= sum(counts):
        assert len(set(folds[:-2])) == sum(counts)


def test_documents_past_the_budget_move_to_disk_unchanged(prose):
    spill, documents = Spill(budget=0, block=5000), [FrontEnd("en").read(prose("a", work, 300)) for work in range(6)]
    for original, moved in zip(documents, [spill.keep(document) for document in documents], strict=True):
        for name in ("ids", "tags", "bounds", "word_bounds"):
            np.testing.assert_array_equal(getattr(moved, name), getattr(original, name))
            assert not np.shares_memory(getattr(moved, name), getattr(original, name))


def test_the_audit_finds_copies_overlaps_and_imbalance(write_corpus, prose, tmp_path):
    write_corpus(tmp_path, ["ann", "bob"])
    assert survey(read_corpus(tmp_path, Settings("delta"))).audit.warnings == ()
    write_corpus(tmp_path, ["cy"], [0], words=60)
    (tmp_path / "ann/copy.txt").write_text(prose("ann", 0).upper().replace(",", ""), encoding="utf-8")
    (tmp_path / "bob/mixed.txt").write_text(prose("bob", 8) + prose("ann", 1)[:4000], encoding="utf-8")
    found = survey(read_corpus(tmp_path, Settings("delta")))
    said = "\n".join(found.audit.warnings)
    for expected in ("copy.txt are duplicates", "mixed.txt overlap by", "check the labels", "imbalanced", "under 100"):
        assert expected in said
    assert found.units.families[0] == found.units.families[3] != found.units.families[1]


@pytest.mark.parametrize(("language", "content", "kept"), [("en", "garden", "the/DT"), ("ru", "поезд", "не/PRCL")])
def test_a_masked_corpus_has_no_content_words_and_trains_the_topic_blind_model(
    language, content, kept, write_corpus, tmp_path
):
    corpus = write_corpus(tmp_path / "known", ["ann", "bob", "cy"], range(2), language=language)
    asked = write_corpus(tmp_path / "asked", ["bob"], [5], language=language)
    prepare(corpus, tmp_path / "known.gz")
    prepare(asked / "bob", tmp_path / "asked.masked", unlabelled=True)
    written = gzip.decompress((tmp_path / "known.gz").read_bytes()).decode()
    assert content not in written and kept in written
    blind, from_file = (
        train(corpus, Settings("syntax_svm", topic_blind=True)),
        train(tmp_path / "known.gz", Settings("syntax_svm")),
    )
    (raw,), (masked,) = attribute(blind, asked), attribute(from_file, tmp_path / "asked.masked")
    assert masked.author == "bob" and masked.probabilities == pytest.approx(raw.probabilities)
    with pytest.raises(InputError, match="topic_blind"):
        attribute(train(corpus, Settings("delta")), tmp_path / "asked.masked")
    with pytest.raises(InputError, match="no authors"):
        train(tmp_path / "asked.masked")


def test_a_cut_short_or_newer_masked_file_is_refused(unseen, tmp_path):
    path = tmp_path / "corpus.masked"
    prepare(unseen, path)
    header, *works = path.read_text(encoding="utf-8").splitlines(keepends=True)
    newer = json.dumps(json.loads(header) | {"version": 2}) + "\n"
    for lines, cause in (([header, *works[:2]], "damaged"), ([header, "[]\n"], "damaged"), ([newer, *works], "newer")):
        path.write_text("".join(lines), encoding="utf-8")
        with pytest.raises(InputError, match=cause):
            list(read_masked(path))
