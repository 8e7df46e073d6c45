import csv
import json
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import stylo_tf
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.errors import InputError
from stylo_tf.exploration import Frequencies, explore, trees
from stylo_tf.exploration.counting import WordCounter, count_features, most_frequent
from stylo_tf.exploration.distances import classical_scaling, distance_table, principal_components
from tests.attribution.conftest import prose, write_corpus

TEXTS = {f"{author}_{work}": prose(author, work, 500) for author in ("ann", "bob", "cy") for work in range(3)}
PLAIN = FrontEnd("other", tagged=False)


@pytest.fixture(scope="module")
def result():
    return explore(TEXTS)


def rows(path):
    return list(csv.reader(path.read_text(encoding="utf-8").splitlines()))


def test_authors_are_found_without_their_names(result):
    unlabelled = explore(list(TEXTS.values())[::-1])
    assert unlabelled.rand_index is None and result.rand_index == 1
    assert unlabelled.distances[::-1, ::-1] == pytest.approx(result.distances)
    assert adjusted_rand_score([text.cluster for text in unlabelled.texts], np.arange(9) // 3) == 1
    assert all(text.nearest.startswith(text.group) for text in result.texts)
    assert sum(edge.weight for edge in result.edges) == 6 * 9 * result.trees


@pytest.mark.parametrize(
    "options",
    [
        {"features": "characters", "distance": "minmax"},
        {"features": "tags", "ngrams": 3, "distance": "burrows", "linkage": "average"},
        {"ngrams": 2, "distance": "eder", "culling": 30},
        {"topic_blind": True, "drop_pronouns": True},
    ],
)
def test_other_features_and_distances_find_them_too(options):
    found = explore(TEXTS, **options)
    assert found.rand_index == 1
    assert not options.get("topic_blind") or {"garden", "he", "*"}.isdisjoint(found.features)


def test_a_masked_file_gives_all_its_works():
    found = explore(Path(stylo_tf.__file__).parent / "data/federalist/disputed.masked.gz", frequent_words=20)
    assert len(found.texts) >= 11 and found.features[0] == "the"


def test_samples_and_a_word_list():
    found = explore({"one": TEXTS["ann_0"], "two": TEXTS["bob_0"]}, sample_words=250, word_list=["Why", "zzz", "the"])
    assert found.names == ["one [1]", "one [2]", "two [1]", "two [2]"] and found.features == ("why", "the")


def test_distances_by_hand():
    # The z-scores are -1, 0, 1 and 1, -1, 0.
    table = np.array([[1.0, 6], [2, 2], [3, 4]])
    expected = {"burrows": 1.5, "eder": 1.5 + 2, "cosine": 1 + 0.5**0.5, "minmax": 1 - 3 / 8}
    assert {name: distance_table(table, name)[0, 1] for name in expected} == pytest.approx(expected)


def test_maps_and_scores_agree_with_scikit_learn():
    table = np.random.default_rng(0).random((12, 7))
    scores, ours = StandardScaler().fit_transform(table) * (11 / 12) ** 0.5, principal_components(table)
    theirs = PCA(2).fit(scores)
    assert abs(ours.coordinates) == pytest.approx(abs(theirs.transform(scores)))
    assert ours.explained_variance == pytest.approx(theirs.explained_variance_ratio_)
    assert ours.loadings[3, 1] == pytest.approx(np.corrcoef(table[:, 3], ours.coordinates[:, 1])[0, 1])
    distances = np.linalg.norm(scores[:, None] - scores, axis=2)
    assert classical_scaling(distances) == pytest.approx(ours.coordinates)
    clusters, groups = np.array([1, 1, 2, 2, 2, 3, 3, 1, 2, 4, 3, 3]), list("aabbbcccccdd")
    assert trees.silhouette(distances, clusters) == pytest.approx(silhouette_score(scores, clusters))
    assert trees.adjusted_rand_index(groups, clusters) == pytest.approx(adjusted_rand_score(groups, clusters))


def test_the_consensus_keeps_only_what_most_trees_have():
    def tree(*places):
        return trees.link(np.abs(np.subtract.outer(places, places)), "average")

    support = trees.clade_support([tree(0, 1, 5, 20), tree(0, 1, 20, 5), tree(0, 9, 10, 11.5)])
    names = ["a", "it's", "c (2)", "d"]
    assert trees.newick(trees.consensus_tree(support, 4, 0.5), names, False) == "('c (2)','d',('a','it''s')67)100;\n"
    assert trees.newick(trees.consensus_tree(support, 4, 0.7), names, False) == "('a','it''s','c (2)','d')100;\n"
    assert trees.newick(trees.dendrogram(tree(0, 1, 5), {}), "abc") == "('c':4.5,('a':1,'b':1)0:3.5)0;\n"


PIECES = [
    "Mr",
    "Messrs",
    "don't",
    "Größe",
    "ещё",
    "мaма",
    "т",
    "U",
    "1",
    "letters",
    "红楼",
    "*",
    "\u00ad",
    "\u0301",
    "ª",
]


@given(st.lists(st.sampled_from([*PIECES, *"  \n..,,-«»“\"'():!…"]), max_size=20).map("".join))
def test_the_quick_count_of_words_is_the_tokenisers(text):
    assert WordCounter().count(text) == count_features(PLAIN.read(text), "words", 1)


def test_culling_reaches_past_the_commonest_features():
    counts = [{"name": 9, "b": 1, "a": 1}, {"b": 1, "a": 1, "c": 1}]
    assert most_frequent(counts, 2, [0], ()) == ["name", "a"]
    assert most_frequent(counts, 2, [0, 100], ()) == ["name", "a", "b"]
    assert most_frequent(counts, 2, [100], ["a"]) == ["b"]


def test_the_command_writes_a_page_tables_and_trees_and_reads_its_table_back(cli, tmp_path):
    corpus, out = write_corpus(tmp_path / "texts", ["a&b", "=cy"], range(2), words=300), tmp_path / "out"
    outcome = cli("explore", corpus, f"--tables={out}", f"--figures={out}", f"--report={out / 'page.html'}")
    assert outcome.code == 0 and "Rand index of 1.00" in outcome.out and "Well under 2,000 words" in outcome.out
    header, *distances = rows(out / "distances.csv")
    assert header[1:] == [row[0] for row in distances] == ["'=cy/0", "'=cy/1", "a&b/0", "a&b/1"]
    assert rows(out / "edges.csv")[0] == ["Source", "Target", "Weight", "Type"]
    assert re.search(r"\('a&b/0','a&b/1'\)\d+", (out / "consensus.nwk").read_text(encoding="utf-8"))
    assert "a&b/0" in "".join(ElementTree.parse(out / "dendrogram.svg").getroot().itertext())
    assert "of the variance" in (out / "pca.svg").read_text(encoding="utf-8")
    page = (out / "page.html").read_text(encoding="utf-8")
    assert (
        page.count('src="data:') == 5
        and "a&b" not in page
        and "http" not in re.sub('src="[^"]*"', "", page).replace("http-equiv", "")
    )
    again = json.loads(cli("explore", out / "frequencies.csv", "--format=json").out)
    assert again["texts"][0]["name"] == "=cy/0"
    assert np.array(again["distances"]) == pytest.approx(np.array([row[1:] for row in distances], float))
    assert "table of distances" in cli("explore", out / "distances.csv").err


TABLES = {
    "stylo.txt": '"a_1" "a_2" "b_1"\n"the" 5.5 5 7\n"of it" 2 2.5 1\n"so" 0.5 0.25 0\n',
    "corner.txt": '"dim_1" "a_1" "a_2" "b_1"\r\n"the" 5.5 5 7\r\n"of it" 2 2.5 1\r\n"so" 5e-1 0.25 0\r\n',
    "excel.csv": "\ufeff;the;of it;so;\r\na_1;5,5;2;0,5;\r\na_2;5;2,5;0,25;\r\nb_1;7;1;0;\r\n;;;;\r\n",
    "titled.csv": "My table,,,\n,,,\ntext,the,of it,so\na_1,5.5,2,.5\na_2,5,2.5,.25\nb_1,7,1,0\nTotal,17.5,5.5,.75\n",
    "alphabetical.tsv": "word\ta_1\ta_2\tb_1\nof it\t2\t2.5\t1\nso\t0.5\t0.25\t0\nthe\t5.5\t5\t7\n",
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_of_frequencies_in_any_layout(name, tmp_path):
    (tmp_path / name).write_text(TABLES[name], encoding="utf-8", newline="")
    found = explore(tmp_path / name)
    assert found.names == ["a_1", "a_2", "b_1"] and found.features == ("the", "of it", "so")
    assert found.frequencies.tolist() == [[5.5, 2, 0.5], [5, 2.5, 0.25], [7, 1, 0]]


@pytest.mark.parametrize(("damage", "cause"), [("NA 0\n", "line 4: “NA”"), ("0\n", "line 4: the row has 3 cells")])
def test_a_damaged_table_names_the_line(damage, cause, tmp_path):
    (tmp_path / "table.txt").write_text(TABLES["stylo.txt"].replace("0.25 0\n", damage), encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        explore(tmp_path / "table.txt")


def test_data_frames_go_in_and_come_out(result):
    pandas = pytest.importorskip("pandas")
    framed = explore(pandas.DataFrame({"title": list(TEXTS), "text": list(TEXTS.values())}))
    assert framed.to_frame()["nearest"].tolist() == [text.nearest for text in result.texts]
    frequencies = result.to_frame("frequencies")
    for table in (frequencies, frequencies.set_index("text").T):
        assert explore(table).distances == pytest.approx(result.distances)


def test_a_play_by_speaker(tmp_path):
    speeches = "".join(
        f'<sp who="#{name}_X"><speaker>LABEL</speaker><p>{prose(name, words=words)}</p></sp>'
        for name, words in (("Ann", 600), ("Bob", 600), ("Cy", 600), ("Page", 20))
    )
    play = tmp_path / "play.xml"
    play.write_text(f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{speeches}</body></text></TEI>', "utf-8")
    found = explore(play, by_speaker=True)
    assert found.names == ["Ann_X", "Bob_X", "Cy_X"] and "label" not in found.features
    assert explore(f"{play}#cy,Ann_X,page").names == ["Cy_X", "Ann_X", "Page_X"]
    with pytest.raises(InputError, match="Name one of"):
        explore(f"{play}#Hamlet")


@pytest.mark.parametrize(
    ("texts", "options", "cause"),
    [
        (["a b c d e f", "a b c d e g"], {}, "too few"),
        (["a b c d e f"] * 3, {}, "under two features"),
        ({"a": None}, {}, "not a string"),
        (7, {}, "they are int"),
        (TEXTS, {"distance": "near"}, "Choose one of"),
        (TEXTS, {"frequent_words": "many"}, "whole number"),
        (TEXTS, {"sweep": 100}, "list"),
        (TEXTS, {"clusters": 10}, "from 2 to 9"),
        (TEXTS, {"features": "tags", "language": "other"}, "English and Russian only"),
    ],
)
def test_bad_input_names_its_cause(texts, options, cause):
    with pytest.raises(InputError, match=cause):
        explore(texts, **options)


def test_the_transformer_gives_the_same_frequencies_in_a_pipeline(result):
    texts, authors = list(TEXTS.values()), [name[:-2] for name in TEXTS]
    assert Frequencies(20).fit_transform(texts) == pytest.approx(result.frequencies[:, :20])
    pipeline = clone(make_pipeline(Frequencies(50), StandardScaler(), NearestCentroid())).fit(X=texts, y=authors)
    assert pipeline.predict([prose("bob", 9)]) == ["bob"]
    assert pipeline[0].get_feature_names_out().tolist() == list(result.features[:50])
    for bad in ("one string", [None], []):
        with pytest.raises(InputError):
            Frequencies().fit(bad)


@pytest.mark.slow
def test_the_command_loads_no_heavy_library_and_figures_show_inline(result, tmp_path):
    script = "import sys; from stylo_tf.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "explore", write_corpus(tmp_path, words=100)]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.split()
    assert "clusters" in printed and not {"keras", "tensorflow", "sklearn", "matplotlib"} & set(printed)
    assert result._repr_html_().count("<img") == 5


@pytest.mark.slow
def test_published_answers(shared_data):
    def nearest(found):
        return {text.name: text.nearest for text in found.texts}

    tables = shared_data("studies/studies") / "tables"
    assert nearest(explore(tables / "galbraith_table_with_frequencies.txt"))["galbraith_cuckoos"] == "rowling_casual"
    lee = tables / "lee_table_with_frequencies.txt"
    assert nearest(explore(lee))["HarperLee_Watchman_2015"] == "HarperLee_Mockingbird_1960"
    # Eder gives 0.8666, with a standard error of 0.0094, as the mean over random sets of the 3,000 words.
    assert explore(lee, distance="burrows", frequent_words=3000).distances[0, 1] == pytest.approx(0.8666, abs=0.019)
