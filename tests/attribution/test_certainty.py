"""What keeps a model from being surer than its evidence, and from giving its corpus away."""

import json
import zlib
from pathlib import Path

import numpy as np
import pytest

from stylo_tf.attribution import Settings, attribute_text, evaluate, load_model, save_model, train
from stylo_tf.attribution.training import read_corpus, survey
from stylo_tf.errors import InputError
from stylo_tf.pipeline.attributor_task import AttributorTask
from stylo_tf.pipeline.example_gen import Text
from stylo_tf.reports.attribution import answers as report

AUTHORS = ("ann", "bob", "cy", "di")
DELTA = Settings("delta")


def about(subject, text):
    """The same sentences, with a subject's own names for its nouns."""
    random = np.random.default_rng(zlib.crc32(subject.encode()))
    for noun in ("garden", "window", "letter", "river", "doctor", "village"):
        text = text.replace(noun, "".join(random.choice(list("abcdefghiklmnoprstu"), 7)), text.count(noun) // 2)
    return text


@pytest.fixture(scope="module")
def model(corpus):
    return train(corpus, DELTA)


def separate_works(rows):
    return [share.separate_works for share in survey(read_corpus(rows, DELTA)).audit.authors]


@pytest.mark.parametrize(
    ("titles", "count"),
    [
        (["novel-ch1", "novel-ch2", "novel-ch10"], 1),
        (["Chapter I. Home", "chapter_IV", "essay"], 2),
        (["Бесы, часть 1", "Бесы, часть 2", "Идиот, часть 1"], 2),
        (["post1", "post2", "post3"], 3),
        (["march 1", "march 2", "party 3"], 3),
    ],
)
def test_pieces_of_one_work_are_found_by_name(prose, titles, count):
    rows = [(author, title, prose(author, at, 300)) for author in AUTHORS for at, title in enumerate(titles)]
    assert separate_works(rows) == [count] * 4


def test_pieces_are_found_by_their_rare_words_and_share_a_fold(prose):
    rows = [(name, about(f"{name} {at % 2}", prose(name, at, 600))) for name in AUTHORS for at in range(4)]
    found = survey(read_corpus(rows, DELTA))
    folds = found.units.folds(2).reshape(4, 4)
    assert (folds[:, :2] == folds[:, 2:]).all() and (folds[:, 0] != folds[:, 1]).all()
    assert "held out together" in found.audit.warnings[-1]


def test_the_chapters_of_an_only_work_promise_little(prose):
    chapters = train([(name, about(name, prose(name, at, 600))) for name in AUTHORS for at in range(4)], DELTA)
    assert chapters.calibration.basis == "passages" and "optimistic" in chapters.cautions()[0]
    assert all(rates.intervals["wrong"][1] > 0.5 for rates in chapters.calibration.rates)
    answer = attribute_text(chapters, about("something new", prose("bob", 9)))
    assert answer.probabilities["bob"] < 0.76 and "Its subject is further" in answer.warnings[0]


def test_no_trial_vouches_for_a_candidate_with_one_work(prose):
    known = {name: [prose(name, at, 600) for at in range(1 if name == "ann" else 3)] for name in AUTHORS}
    model = train(known, DELTA)
    untested, tested = (attribute_text(model, prose(name, 9), closed_set=True) for name in AUTHORS[:2])
    assert 0.5 < untested.probabilities["ann"] < 0.76 < tested.probabilities["bob"]
    assert "one work or on one subject" in untested.warnings[0] and tested.warnings == tested.cautions


def test_a_closed_set_names_the_top_candidate(cli, model, prose, tmp_path):
    text = next(text for at in range(20) if attribute_text(model, text := prose(f"stranger {at}")).doubts)
    (tmp_path / "asked.txt").write_text(text, encoding="utf-8")
    save_model(model, tmp_path / "model")
    command = ["attribute", f"--model={tmp_path / 'model'}", tmp_path / "asked.txt", "--format=json"]
    [refused], [named] = (json.loads(cli(*command, *flags).out) for flags in ([], ["--closed_set"]))
    assert (refused["verdict"], named["verdict"]) == ("none_of_these", "attributed")
    assert named["doubts"] == refused["doubts"] and named["error_rates"]["refused"] == 0
    assert evaluate({"ann": [text]}, model, closed_set=True).works[0].verdict == "attributed"


def test_a_text_unlike_all_the_known_ones_gets_no_name(model):
    answer = attribute_text(model, "I said: no! You said: yes! We go - now! So I go, and you go, and we go! " * 30)
    assert answer.verdict == "none_of_these" and "unlike all the known texts" in report.headline(answer)


def test_reference_authors_are_tried_as_strangers(prose):
    known = {name: [prose(name, at, 600) for at in range(3)] for name in AUTHORS[:2]}
    others = {f"other {at}": prose(f"other {at}", 0, 600) for at in range(12)}
    assert train(known, DELTA).calibration.rates[-1].strangers_refused is None
    tried = train(known, DELTA, reference=others)
    assert tried.authors == AUTHORS[:2] and tried.calibration.rates[-1].strangers == 12
    assert sum(attribute_text(tried, text).verdict == "attributed" for text in others.values()) <= 3
    with pytest.raises(InputError, match="by a candidate"):
        train(known, DELTA, reference={"Ann": prose("ann", 8, 100)})


def test_a_text_by_two_hands_is_headed_so_and_shows_its_milestones(model, prose):
    head = prose("cy", 9, 1500)
    answer = attribute_text(model, f"{head}\n\nxmilestone\n\n{prose('ann', 9, 4000)}", evidence=True)
    assert report.headline(answer) == "More than one hand: cy, then ann"
    assert answer.evidence.milestones == (len(head.split()),) and "Milestone" in report.figures(answer)["rolling-1"]


def test_a_model_of_format_1_is_no_surer_than_its_trials(prose):
    first = load_model(Path(__file__).with_name("model_v1"))
    works = sum(share.works for share in first.audit.authors)
    answer = attribute_text(first, prose(first.authors[0], 9, 5000), closed_set=True)
    assert 0.5 < answer.probabilities[first.authors[0]] <= (works + 1) / (works + 2) + 1e-9
    assert answer.error_rates.intervals["wrong"][1] > 0.2


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_stored_model_holds_no_rare_word(prose, small_network, tmp_path, language):
    known = {name: [prose(name, at, 300, language) for at in range(2)] for name in AUTHORS[:3]}
    known["ann"] = [f"{text} 5550123456, qx7sunflower. " * 2 for text in known["ann"]]
    known["bob"][0] += " Zhuravlyova, Zhuravlyova, Zhuravlyova."
    save_model(train(known, Settings(**small_network)), tmp_path / "model")
    stored = b"".join(path.read_bytes() for path in (tmp_path / "model").iterdir()).lower()
    assert (b"garden" if language == "en" else b"garten") in stored
    assert not [secret for secret in (b"5550123456", b"sunflower", b"zhuravl") if secret in stored]


@pytest.mark.parametrize("words", [None, ["der", "und", "sie", "ist", "nicht", "den", "ein"]])
def test_any_language_can_be_topic_blind(prose, tmp_path, words):
    known = {name: [prose(name, at, 400, "de") for at in range(2)] for name in AUTHORS[:3]}
    model = train(known, Settings(topic_blind=True, function_words=words))
    save_model(model, tmp_path / "model")
    text = prose("bob", 5, 400, "de")
    assert load_model(tmp_path / "model").front_end == model.front_end and model.front_end.masked
    answers = [attribute_text(tmp_path / "model", text.replace("Garten", noun)) for noun in ("Hafen", "Kasten")]
    assert answers[0].author == "bob" and answers[0].probabilities == answers[1].probabilities


def test_a_pipeline_reads_with_a_users_function_words(prose):
    text = Text("ann", "first", "first.txt", "", prose("ann", language="de"))
    [row] = AttributorTask(Settings("delta", function_words=["der", "und"])).transform([text], "other")
    assert {form for form in row["vocabulary"] if form.isalpha()} == {"der", "und"}
    with pytest.raises(InputError, match="--function_words"):
        list(AttributorTask(Settings("delta", topic_blind=True)).transform([text], "other"))
