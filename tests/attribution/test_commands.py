import csv
import gzip
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
from importlib import resources
from pathlib import Path
from xml.etree import ElementTree

import pytest

from stylo_tf.attribution import Delta, Settings, attribute, attribute_text, evaluate, load_model, save_model, train
from stylo_tf.errors import InputError
from stylo_tf.text.morphology import Parse


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def test_attribute_names_the_authors_of_unseen_works(cli, stored, ensemble, unseen):
    answers = json.loads(cli("attribute", f"--model={stored}", unseen, "--format=json", "--vote").out)
    assert [(own["author"], own["verdict"]) for own in answers] == [(name, "attributed") for name in ensemble.authors]
    for answer in answers:
        (alone,) = attribute(ensemble, answer["file"])
        assert answer["probabilities"] == alone.probabilities and sum(alone.probabilities.values()) == pytest.approx(1)
        assert answer["sha256"] == hashlib.sha256(Path(answer["file"]).read_bytes()).hexdigest()
        assert list(answer["segment_votes"]) == [answer["author"]] and not answer["warnings"]
    rows = list(csv.DictReader(io.StringIO(cli("attribute", f"--model={stored}", unseen, "--format=csv").out)))
    assert float(rows[0]["p(ann)"]) == answers[0]["probabilities"]["ann"]


def test_attribute_loads_no_tensorflow(stored, unseen):
    script = "import sys; from stylo_tf.cli.main import main; main(sys.argv[1:]); assert 'keras' not in sys.modules"
    done = subprocess.run([sys.executable, "-c", script, "attribute", f"--model={stored}", unseen], capture_output=True)
    assert done.returncode == 0 and b": ann, " in done.stdout


def test_short_strange_and_seen_texts_each_get_their_own_answer(cli, stored, ensemble, prose, tmp_path):
    said = cli("attribute", f"--model={stored}", written(tmp_path / "short.txt", "Four words are here.")).out
    assert "Too little text" in said and not any(f" {author}" in said for author in ensemble.authors)
    assert attribute_text(ensemble, "?!").verdict == "too_short"
    verdicts = [attribute_text(ensemble, prose(f"stranger {number}")).verdict for number in range(12)]
    assert verdicts.count("none_of_these") >= 8
    (warning,) = attribute_text(ensemble, prose("bob", 9, 300) + " " + prose("bob", 1)[:3000]).warnings
    assert "overlap" in warning and "1.txt" in warning


def test_a_splice_is_found_within_one_window(ensemble, prose):
    answer = attribute_text(ensemble, f"{prose('ann', 9, 1000)} {prose('cy', 9, 2000)}", evidence=True)
    assert "more than one author" in answer.warnings[0]
    rolling = answer.evidence.rolling
    assert [stretch.author for stretch in rolling.stretches] == ["ann", "cy"]
    assert abs(rolling.stretches[1].first_word - 1000) < rolling.window_words


@pytest.mark.parametrize("stranger", ["stranger 0", "stranger 2"])
def test_a_strangers_part_of_a_text_gets_no_name(cli, stored, prose, tmp_path, stranger):
    mixed = written(tmp_path / "mixed.txt", f"{prose('ann', 9, 1500)} {prose(stranger, 9, 3000)}")
    said = cli("attribute", f"--model={stored}", mixed, "--window_words=500").out
    assert "By part: ann from word 1; unclear (nearest: " in said


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r" * 9, "text"),
        (None, "no such"),
        ("Это был он, и мы его знали.".encode(), "Russian"),
    ],
)
def test_a_bad_file_gets_a_clear_error(cli, stored, tmp_path, content, cause):
    path = tmp_path / "asked.txt"
    if content is not None:
        path.write_bytes(content)
    code, out, err = cli("attribute", f"--model={stored}", path)
    assert (code, out) == (1, "") and "asked.txt: " in err and cause in err.partition("asked.txt")[2]


def test_a_bad_corpus_gets_a_clear_error(cli, write_corpus, prose, tmp_path):
    def error():
        code, _, err = cli("train", f"--corpus={corpus}", f"--model={tmp_path / 'model'}")
        assert code == 1 and not (tmp_path / "model").exists()
        return err

    corpus = write_corpus(tmp_path / "corpus", ["ann"])
    assert "only one author" in error()
    written(corpus / "ann_odd.txt", prose("ann", language="ru"))
    assert "ann_odd.txt: the text is Russian, not English" in error()
    (corpus / "ann_odd.txt").unlink()
    written(corpus / "bob_1.txt", "Four words are here.")
    assert "too little text by bob" in error()


def test_no_output_replaces_a_users_files(cli, stored, write_corpus, tmp_path):
    corpus = write_corpus(tmp_path, ["ann", "bob"], [0])
    text, before = corpus / "ann/0.txt", {path: path.read_bytes() for path in corpus.rglob("*.txt")}
    for command in (
        ["train", f"--corpus={corpus}", f"--model={corpus}"],
        ["train", f"--corpus={corpus}", f"--model={text}"],
        ["prepare", f"--corpus={corpus}", f"--output={text}"],
        ["attribute", f"--model={stored}", text, f"--report={text}"],
    ):
        code, _, err = cli(*command)
        assert code == 1 and ("exists" in err or "not a folder" in err)
    assert before == {path: path.read_bytes() for path in before}


@pytest.mark.parametrize("words", [25, 900])
def test_two_authors_with_a_file_each_train_and_are_told_the_cure(cli, write_corpus, prose, tmp_path, words):
    corpus, model = write_corpus(tmp_path / "corpus", ["ann", "bob"], [0], words=words), tmp_path / "model"
    for _ in range(2):
        code, out, _ = cli("train", f"--corpus={corpus}", f"--model={model}", "--architecture=delta")
    assert code == 0 and all(word in out for word in ("uncalibrated", "optimistic", "second work"))
    answer = attribute_text(model, prose("bob", 3))
    assert answer.author == "bob" and "optimistic" in answer.warnings[0]


def test_a_scholars_settings_reach_the_member(cli, corpus, tmp_path):
    flags = ["--architecture=cosine_delta", "--frequent_words=12", "--culling=50", "--segment_words=300"]
    flags.append("--keep_pronouns")
    stop_list = written(tmp_path / "words.txt", "# Not counted\nThe\nit  # a pronoun\n")
    assert not cli(
        "train", f"--corpus={corpus}", f"--model={tmp_path / 'm'}", f"--exclude_words=@{stop_list}", *flags
    ).code
    delta = load_model(tmp_path / "m").members["cosine_delta"]
    assert delta.get_params() == Delta("cosine", 12, 50, ("the", "it"), 300).get_params()
    assert len(delta.words_) == 12 and not {"the", "it"} & set(delta.words_)


def test_who_narrates_changes_no_answer(ensemble, prose):
    text = prose("ann", 9)
    retold = text.replace(" he ", " she ").replace(" they ", " we ")
    assert retold != text
    assert attribute_text(ensemble, retold).probabilities == pytest.approx(attribute_text(ensemble, text).probabilities)


def test_the_default_model_serves_a_language_with_no_tagger(write_corpus, prose, tmp_path):
    model = train(write_corpus(tmp_path, ["ann", "bob", "cy"], range(2), language="de"))
    assert attribute_text(model, prose("cy", 5, language="de")).author == "cy"
    with pytest.raises(InputError, match="not in the model's language"):
        attribute_text(model, prose("cy", 5, language="ru"))
    with pytest.raises(InputError, match="reads tags"):
        train(tmp_path, Settings("cnn_lstm"))
    (tmp_path / "cy/stray.txt").write_text(prose("cy", 5, language="ru"), encoding="utf-8")
    with pytest.raises(InputError, match=r"stray\.txt: the text is not in the corpus's language"):
        train(tmp_path)


def test_a_model_remembers_a_users_own_analyser(write_corpus, prose, tmp_path):
    class ByLength:
        name = "by length"

        def parse(self, word):
            return [Parse(word, word, "NOUN" if len(word) > 3 else "CONJ", frozenset())]

    corpus = write_corpus(tmp_path / "corpus", ["ann", "bob"], range(2), language="ru")
    save_model(train(corpus, Settings("pos_svm", analyser=ByLength())), tmp_path / "model")
    with pytest.raises(InputError, match="analyser by length"):
        load_model(tmp_path / "model")
    assert attribute_text(load_model(tmp_path / "model", ByLength()), prose("bob", 5, language="ru")).author == "bob"


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("arrays.npz", lambda data: data[:-100], "damaged"),
        ("model.json", lambda data: data[:-100], "damaged"),
        ("model.json", lambda data: data.replace(b'"ann"', b'"eve"'), "damaged"),
        ("model.json", lambda data: data.replace(b'"version": 2', b'"version": 3'), "newer"),
        ("model.json", lambda data: b"{}", "not an attribution model"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(stored, tmp_path, name, change, cause):
    copy = shutil.copytree(stored, tmp_path / "model")
    (copy / name).write_bytes(change((copy / name).read_bytes()))
    with pytest.raises(InputError) as raised:
        load_model(copy)
    assert cause in raised.value.cause


def test_a_model_of_format_1_still_loads(prose):
    model = load_model(Path(__file__).with_name("model_v1"))
    assert len(model.members) == 8
    assert [attribute_text(model, prose(author, 9)).author for author in model.authors] == list(model.authors)


def test_evaluate_scores_what_it_can_and_takes_others_for_strangers(cli, stored, write_corpus, tmp_path):
    write_corpus(tmp_path, ["bob", "nobody"], [5, 6])
    result = json.loads(cli("evaluate", f"--corpus={tmp_path}", f"--model={stored}", "--format=json").out)
    assert result["accuracy"] == result["segment_accuracy"] == 1 and result["confusion"][1][1] == 2
    assert result["strangers_refused"] and "nobody" in result["warnings"][0]
    shutil.rmtree(tmp_path / "bob")
    assert "Strangers: " in cli("evaluate", f"--corpus={tmp_path}", f"--model={stored}").out


def test_cross_validation_never_learns_from_the_work_that_it_tests(corpus, prose, tmp_path):
    assert evaluate(corpus, settings=Settings("word_svm")).accuracy == 1
    # Every work has a style of its own, so only a leak could tell whose it is.
    for number in range(16):
        written(tmp_path / f"{'abcd'[number % 4]}_{number}.txt", prose(f"style {number}"))
    assert evaluate(tmp_path, settings=Settings("word_svm"), folds=16).by_length[-1].accuracy < 0.6


def test_a_model_that_cannot_tell_its_authors_apart_says_so(prose, tmp_path):
    for number in range(24):
        written(tmp_path / f"{'abc'[number % 3]}_{number}.txt", prose("one style", number, 600))
    assert "little better than chance" in train(tmp_path, Settings("delta")).cautions()[0]
    assert "little better than chance" in evaluate(tmp_path, settings=Settings("delta")).warnings[-1]


@pytest.fixture
def reports(cli, stored, corpus, write_corpus, prose, tmp_path):
    """Both reports, on texts and names that would be markup or formulas if they were not escaped."""
    asked = written(tmp_path / "a&b.txt", prose("ann", 9).replace("garden", "<script>alert(1)</script>"))
    odd = write_corpus(tmp_path / "odd", ["=ann", "$b_{$ & co", "_cy"], range(2))
    for name, command in {
        "attribute": [f"--model={stored}", asked],
        "evaluate": [f"--corpus={odd}", "--architecture=delta"],
    }.items():
        out = tmp_path / name
        assert not cli(name, *command, f"--report={out / 'report.html'}", f"--figures={out}", f"--tables={out}").code
    return tmp_path


def test_reports_are_offline_inert_and_complete(reports):
    page = (reports / "attribute/report.html").read_text(encoding="utf-8")
    assert "<script" not in page and not re.search(r'(src|href)="(?!data:|#)', page)
    for part in (
        "Ranking",
        "member's vote",
        "Along the text",
        "attention weighs most",
        "<mark>",
        "Seed 0",
        "stylo-tf 0.",
    ):
        assert part in page
    figures = {path.stem: ElementTree.parse(path) for path in reports.glob("*/*.svg")}
    assert figures.keys() == {"rolling-1", "confusion", "by_length", "reliability", "map", "dendrogram"}
    assert {"$b_{$ & co", "_cy"} <= set(figures["map"].getroot().itertext())
    header, *rows = csv.reader(io.StringIO((reports / "evaluate/distances.csv").read_text(encoding="utf-8")))
    assert len(rows) == 6 and "'=ann/0.txt" in header and float(rows[0][1]) == 0 < float(rows[0][2]) < float(rows[0][3])
    assert (reports / "evaluate/frequencies.csv").exists()


def test_a_report_beside_the_texts_is_no_text(cli, stored, unseen, tmp_path):
    folder = shutil.copytree(unseen / "ann", tmp_path / "asked")
    command = ["attribute", f"--model={stored}", folder, f"--report={folder / 'report.html'}", "--format=json"]
    first, second = (json.loads(cli(*command).out) for _ in range(2))
    assert first == second


def test_tables_replace_only_their_own_kind(cli, stored, unseen, tmp_path):
    command = ["attribute", f"--model={stored}", unseen / "ann", f"--tables={tmp_path}"]
    assert [cli(*command).code for _ in range(2)] == [0, 0]
    own = written(tmp_path / "sentences.csv", "author,text\nann,Mine.\n")
    outcome = cli(*command)
    assert outcome.code == 1 and "--overwrite" in outcome.err and "Mine" in own.read_text(encoding="utf-8")


def test_a_table_has_its_warnings_on_standard_error(cli, write_corpus, tmp_path):
    two = write_corpus(tmp_path / "two", ("ann", "bob"))
    outcome = cli("train", f"--corpus={two}", f"--model={tmp_path / 'model'}", "--architecture=delta", "--format=csv")
    assert "two candidates" in outcome.err and "two candidates" not in outcome.out


def test_the_same_input_gives_the_same_report(cli, stored, unseen, tmp_path):
    pages = []
    for _ in range(2):
        assert not cli("attribute", f"--model={stored}", unseen / "ann", f"--report={tmp_path / 'report.html'}").code
        pages.append((tmp_path / "report.html").read_bytes())
    assert pages[0] == pages[1]


@pytest.mark.slow
def test_reports_draw_in_a_browser(reports):
    playwright = pytest.importorskip("playwright.sync_api")
    if not shutil.which("chromium"):
        pytest.skip("needs chromium")
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, count in (("attribute", 1), ("evaluate", 5)):
            page.goto((reports / name / "report.html").as_uri())
            assert page.evaluate("[...document.images].filter(image => image.naturalWidth > 100).length") == count
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_the_default_model_gives_the_disputed_federalist_papers_to_madison():
    folder = resources.files("stylo_tf") / "data" / "federalist"
    answers = attribute(train(folder / "known.masked.gz"), folder / "disputed.masked.gz")
    assert len(answers) == 12 and sum(answer.author == "madison" for answer in answers) >= 11


@pytest.mark.slow
def test_the_shipped_corpus_is_what_prepare_makes(cli, shared_data, tmp_path):
    assert not cli(
        "prepare", f"--corpus={shared_data('en/federalist') / 'known'}", f"--output={tmp_path / 'made.gz'}"
    ).code
    shipped = resources.files("stylo_tf") / "data" / "federalist" / "known.masked.gz"
    assert gzip.decompress((tmp_path / "made.gz").read_bytes()) == gzip.decompress(shipped.read_bytes())


def test_a_lone_delta_ranks_a_long_text_whole_on_the_scale_of_its_pieces(write_corpus, prose, tmp_path):
    model = train(write_corpus(tmp_path, ["ann", "bob", "cy"], range(2)), Settings("delta"))
    text = prose("ann", 7, 3000) + prose("bob", 7, 2000)
    document = model.front_end.read(text)
    found, whole = model.measure([document]).scores[0, 0], model.lone_delta.author_scores([document])[0]
    pieces = model.measure(document.split(model.calibration.piece_words))
    by_pieces = pieces.joined([len(pieces.words)]).scores[0, 0]
    assert found / found.std() == pytest.approx(whole / whole.std())
    assert found.std() == pytest.approx(by_pieces.std()) != whole.std()
    expected = model.probabilities([document])[0]
    assert [attribute_text(model, text).probabilities[name] for name in model.authors] == pytest.approx(expected)


def test_explore_excludes_the_words_as_they_were_typed(cli, corpus):
    outcome = cli("explore", corpus, "--exclude_words=he's,Mr.", "--format=json")
    assert json.loads(outcome.out)["settings"]["excluded_words"] == ["'s", "he", "mr."]
