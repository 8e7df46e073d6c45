import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import tensorflow as tf

from stylo_tf.attribution import attribute_text, load_model
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.subjects import ContentWords
from stylo_tf.errors import InputError
from stylo_tf.models.rewriter import Network, greedy, load_rewriter
from stylo_tf.serving import brief_request, export, tags_request, text_request
from stylo_tf.serving.graph_pieces import GraphVocabulary
from stylo_tf.serving.graph_surroundings import stem_buckets
from stylo_tf.serving.layout import MANIFEST, WARM_UP
from stylo_tf.serving.saving import save_version
from stylo_tf.text.reading import read_prose
from tests.attribution.conftest import prose
from tests.serving.conftest import RECIPE

NOT_IN_A_STOCK_CPU_SERVER = ("PyFunc", "Cudnn", "Xla", "Sentencepiece", "TFText")


def served(folder):
    model = tf.saved_model.load(str(folder))

    def call(request):
        inputs = {name: tf.constant(values) for name, values in request["inputs"].items()}
        outputs = model.signatures[request["signature_name"]](**inputs)
        plain = {name: values.numpy().tolist() for name, values in outputs.items()}
        return json.loads(json.dumps(plain, default=bytes.decode))

    return call


def served_without_the_package(folder, request):
    command = [sys.executable, Path(__file__).with_name("without_package.py"), folder]
    return json.loads(subprocess.run(command, input=json.dumps(request).encode(), stdout=-1, check=True).stdout)


def assert_matches_python(answers, model_folder, texts, network_alone=False):
    model = load_model(model_folder)
    if network_alone:
        members, calibration = {"network": model.network}, model.network_calibration
        model = replace(model, members=members, calibration=calibration, surroundings=None)
    for row, text in enumerate(texts):
        expected = attribute_text(model, text)
        found = dict(zip(answers["labels"][row], answers["probabilities"][row], strict=True))
        assert found == pytest.approx(expected.probabilities, abs=1e-3)
        assert [answers[key][row] for key in ("author", "verdict", "words")] == [
            expected.author,
            expected.verdict,
            expected.words,
        ]


def assert_stock_ops(folder):
    from tensorflow.core.protobuf.saved_model_pb2 import SavedModel

    graph = SavedModel.FromString((folder / "saved_model.pb").read_bytes()).meta_graphs[0].graph_def
    ops = {node.op for node in graph.node} | {node.op for own in graph.library.function for node in own.node_def}
    assert "Softmax" in ops
    assert not [op for op in ops if any(name in op for name in NOT_IN_A_STOCK_CPU_SERVER)]


@pytest.fixture(scope="module")
def model(small_model):
    return small_model(architecture="ensemble")


@pytest.fixture(scope="module")
def exported(model):
    return export(model, model.with_name("export")).folder


@pytest.fixture(scope="module")
def call(exported):
    return served(exported)


def test_text_and_tags_give_the_python_answers(call, model, exported):
    sizes = [("ann", 5), ("bob", 70), ("Чехов", 333), ("ann", 5000), *((f"stranger {at}", 300) for at in range(12))]
    texts = [prose(author, 9, words) for author, words in sizes]
    # Two hands, an odd manner, and a piece with no words.
    texts += [texts[1] + prose("ann", 8, 70), "Well, no, it is, " * 40, texts[2] + " ?" * 300 + texts[3]]
    for request in (text_request(texts), tags_request(exported.parent, texts)):
        answers = call(request)
        assert_matches_python(answers, model, texts, network_alone=request["signature_name"] == "tags")
        assert set(answers["verdict"]) == {"attributed", "none_of_these", "too_short"}


def test_no_text_spoils_or_changes_another(call):
    text = prose("ann", 9, 300)
    answers = call(
        {
            "signature_name": "serving_default",
            "inputs": {"text": ["", "?!", b"\xff", prose("ann", language="ru"), text]},
        }
    )
    assert answers["verdict"][:4] == ["too_short"] * 3 + ["wrong_language"]
    assert answers["author"][3] == ""
    assert np.isfinite(answers["probabilities"]).all()
    assert answers["probabilities"][4] == call(text_request([text]))["probabilities"][0]


@pytest.mark.parametrize(
    ("tags", "words"),
    [(["DT NOUN", ""], [2, 0]), (["DT NN", ""], [3, 0]), (["DT NN", ""], [-1, 0]), (["DT", "NN"], [1])],
)
def test_bad_tags_get_their_own_verdict(call, tags, words):
    inputs = {"tags": [tags, ["DT NN", ""]], "words": [words, [2, 0][: len(words)]]}
    answers = call({"signature_name": "tags", "inputs": inputs})
    assert (answers["verdict"], answers["words"]) == (["bad_request", "too_short"], [0, 2])
    assert answers["author"][0] == ""


def test_a_batching_servers_padding_changes_no_answer(call, exported):
    request = tags_request(exported, [prose("ann", 9, 20), prose("bob", 9, 60)])
    # TensorFlow Serving pads with the tensor's first element.
    padded = {name: [row + [rows[0][0]] * 200 for row in rows] for name, rows in request["inputs"].items()}
    assert call(request | {"inputs": padded}) == call(request)


def test_layout(exported):
    assert exported.name == "1"
    assert [child.name for child in exported.parent.iterdir()] == ["1"]
    assert (exported / "assets/labels.txt").read_text(encoding="utf-8").split() == ["ann", "bob", "Чехов"]
    assert_stock_ops(exported)


def test_warm_up_requests_parse_and_run(exported, call):
    logs = pytest.importorskip("tensorflow_serving.apis.prediction_log_pb2")
    records = tf.data.TFRecordDataset(str(exported / WARM_UP)).as_numpy_iterator()
    requests = [logs.PredictionLog.FromString(record).predict_log.request for record in records]
    assert {request.model_spec.signature_name for request in requests} == {"serving_default", "tags"}
    for request in requests:
        inputs = {name: tf.make_ndarray(tensor) for name, tensor in request.inputs.items()}
        assert call({"signature_name": request.model_spec.signature_name, "inputs": inputs})["words"] == [19]


class Doubler(tf.Module):
    def signatures(self):
        return tf.function(lambda x: {"y": 2 * x}, autograph=False).get_concrete_function(tf.TensorSpec([]))


def test_versions_count_up_and_a_failure_leaves_none(tmp_path):
    (tmp_path / "9").mkdir()
    assert save_version(Doubler(), tmp_path, {}, {}, []).name == "10"
    with pytest.raises(KeyError):
        save_version(Doubler(), tmp_path, {}, {}, [{}])
    assert {child.name for child in tmp_path.iterdir()} == {"9", "10"}


def test_a_version_is_on_the_disk_before_it_has_a_number(tmp_path, monkeypatch):
    numbered = []
    monkeypatch.setattr("os.fsync", lambda _: numbered.append((tmp_path / "1").exists()))
    folder = save_version(Doubler(), tmp_path, {}, {}, [])
    assert numbered == [False for path in folder.rglob("*") if path.is_file()]


def test_refusals(cli, model, exported, tmp_path):
    (tmp_path / "notes.txt").touch()
    for source, destination, message in [
        (tmp_path / "missing", tmp_path / "out", "no such model"),
        (model, tmp_path / "notes.txt", "not a folder"),
        (model, model, "a model itself"),
        ("shipped-rewriter", exported.parent, "would break its clients"),
    ]:
        outcome = cli("export", f"--model={source}", f"--export_dir={destination}")
        assert (outcome.code, outcome.out) == (1, "")
        assert message in outcome.err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(("content", "message"), [('{"version": 99}', "newer"), ("{", "damaged")])
def test_unreadable_manifest(tmp_path, content, message):
    (tmp_path / MANIFEST).parent.mkdir()
    (tmp_path / MANIFEST).write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        tags_request(tmp_path, ["A text."])


def test_pieces_are_sentencepieces():
    vocabulary = load_rewriter().vocabulary
    graph, style = GraphVocabulary(vocabulary), vocabulary.styles[3]
    for brief in ["", "он <mask> к достопримечательностям , <2> ааааа 1999 😀 naïve ."]:
        ids = graph.inputs(tf.constant(brief), tf.constant(style))
        assert ids.numpy().tolist() == vocabulary.inputs(brief.split(), style)
        assert graph.text(ids[None])[0].numpy().decode() == brief


@pytest.mark.slow
def test_in_a_process_without_the_package(exported, model):
    texts = [prose("bob", 9, 400)]
    assert_matches_python(served_without_the_package(exported, text_request(texts)), model, texts)


@pytest.mark.slow
def test_saved_model_cli(exported):
    command = [sys.executable, "-m", "tensorflow.python.tools.saved_model_cli", "run", "--dir", exported]
    command += ["--tag_set", "serve", "--signature_def", "serving_default", "--input_exprs", "text=['It was late.']"]
    assert b"too_short" in subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


@pytest.mark.slow
def test_russian_ensemble(cli, small_model, tmp_path):
    model = small_model(architecture="ensemble", language="ru")
    outcome = cli("export", f"--model={model}", f"--export_dir={tmp_path}")
    assert [line for line in outcome.out.splitlines() if line.endswith(")") and line[0].islower()] == [
        "serving_default(text)",
        "tags(tags, words)",
    ]
    assert outcome.out.count("Strangers refused") == 2
    texts = [prose("ann", 9, words, "ru") for words in (10, 900)]
    answers = served_without_the_package(tmp_path / "1", text_request([*texts, prose("ann")]))
    assert_matches_python(answers, model, texts)
    assert answers["verdict"][2] == "wrong_language"
    assert_stock_ops(tmp_path / "1")
    with pytest.raises(InputError, match="text 1: the text is English"):
        tags_request(tmp_path, [prose("ann")])


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings", [{}, {"topic_blind": True}, {"architecture": "lexical_cnn_lstm"}, {"architecture": "delta"}], ids=str
)
def test_a_language_with_no_tagger(small_model, tmp_path, settings):
    model = small_model(language="de", **{"architecture": "ensemble"} | settings)
    texts = [prose(author, 9, words, "de") for author, words in (("ann", 10), ("bob", 300), ("stranger", 2500))]
    answers = served(export(model, tmp_path).folder)(text_request([*texts, prose("ann", words=100, language="ru")]))
    assert_matches_python(answers, model, texts)
    assert answers["verdict"][3] == "wrong_language"
    with pytest.raises(InputError, match="no network that reads tags"):
        tags_request(tmp_path, texts)


def test_subjects_are_hashed_as_in_python():
    words = ["x", "ferry", "ferryman", "паромщик", "漢", "𐌰𐌱𐌲𐌳𐌴𐌵𐌶"]
    expected = ContentWords.of([FrontEnd("other", tagged=False).read(word) for word in words]).counts.indices
    assert stem_buckets(tf.constant(words)).numpy().tolist() == expected.tolist()


@pytest.mark.slow
def test_real_novels(small_model, shared_data, tmp_path):
    novels = {author: sorted(shared_data("en/british-fiction").glob(f"{author}/*")) for author in ("Austen", "CBronte")}
    for author, (*known, _) in novels.items():
        for path in known:
            (tmp_path / f"{author}_{path.stem}.txt").write_text(read_prose(path)[:60_000], encoding="utf-8")
    model = small_model(tmp_path, "lstm_lstm", replace(RECIPE, tags=40))
    texts = [read_prose(paths[-1]) for paths in novels.values()]
    texts += [text[start:][:2000] for text in texts for start in (50_000, 200_000)]
    assert_matches_python(served(export(model, tmp_path / "export").folder)(text_request(texts)), model, texts)


@pytest.mark.slow
def test_rewriter_decodes_as_python_does(tmp_path):
    rewriter, folder = load_rewriter(), export("shipped-rewriter", tmp_path).folder
    network, vocabulary, call = Network(rewriter), rewriter.vocabulary, served(folder)
    sentences = ["Окно сосед закрыл, так как стало холодно.", "Нас он не видел!", "Да."]
    for style in (None, vocabulary.styles[0]):
        request = brief_request(sentences, style)
        expected = greedy(network, [vocabulary.inputs(brief.split(), style) for brief in request["inputs"]["brief"]])
        answers = call(request) if style else served_without_the_package(folder, request)
        assert answers["text"] == [" ".join(vocabulary.words(own.pieces)) for own in expected]
        assert answers["log_probability"] == pytest.approx([own.log_probability for own in expected], abs=1e-2)
        assert all(answers["finished"])
    assert_stock_ops(folder)
    good = brief_request(["он жить+прош город"], kind="lemmas")["inputs"]["brief"]
    answers = call({"signature_name": "serving_default", "inputs": {"brief": ["слово " * 100, *good, ""]}})
    (alone,) = greedy(network, [vocabulary.inputs(good[0].split())])
    assert answers["text"] == ["", " ".join(vocabulary.words(alone.pieces)), ""]
    assert answers["finished"] == [False, True, False]
    assert answers["error"] == ["a brief has at most 1000 bytes", "", "the brief is empty"]
