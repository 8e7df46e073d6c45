import random

import numpy as np
import pytest
from sklearn.base import clone

from stylo_tf.attribution import PosSvm, Settings, SyntacticNetwork, attribute, attribute_text, evaluate, train
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.errors import InputError

pandas = pytest.importorskip("pandas")


@pytest.fixture(scope="module")
def frame(prose):
    rows = [(author, prose(author, work, 500)) for author in ("ann", "bob", "<cy>") for work in range(2)]
    return pandas.DataFrame(rows, columns=["author", "text"])


@pytest.fixture(scope="module")
def model(frame):
    return train(frame, Settings("delta"))


def test_frames_go_in_and_come_out(model, frame, prose):
    answers = attribute(model, {"first": prose("bob", 7), "second": prose("ann", 7)}, evidence=True)
    assert answers.to_frame()[["file", "author"]].values.tolist() == [["first", "bob"], ["second", "ann"]]
    assert answers[1].to_frame("votes")["author"].tolist() == ["ann"]
    assert (model.to_frame()["wrong_high"] > model.to_frame()["wrong"]).all()
    result = evaluate(frame, settings=Settings("delta"), with_map=True)
    assert result.to_frame()["author"].tolist() == sorted(frame["author"])
    assert len(result.to_frame("loadings")) == len(result.work_map.words)
    assert 1 >= sum(result.work_map.explained) >= result.work_map.explained[0] > result.work_map.explained[1] > 0
    for shown in (answers, model):
        assert "<img" in shown._repr_html_() and "<cy>" not in shown._repr_html_()


def test_bad_input_is_an_input_error(model, frame):
    for call in (
        lambda: train(frame.assign(text=None)),
        lambda: train(frame["text"].tolist()),
        lambda: attribute(model, [None]),
        lambda: attribute(None, "a.txt"),
        lambda: attribute_text(model, None),
        lambda: evaluate(5, model),
    ):
        with pytest.raises(InputError):
            call()


def test_fitting_a_network_leaves_the_callers_random_state_alone(frame, small_network):
    def states():
        return random.getstate(), np.random.get_state()[1].tolist(), np.random.get_state()[2]

    before = states()
    SyntacticNetwork(**small_network).fit(X=frame["text"], y=frame["author"])
    assert states() == before


def test_a_search_can_reach_a_networks_recipe():
    network = clone(SyntacticNetwork()).set_params(recipe__learning_rate=0.5, seed=3)
    assert (network.recipe.learning_rate, network.get_params()["recipe__learning_rate"], network.seed) == (0.5, 0.5, 3)
    with pytest.raises(ValueError, match="Invalid parameter"):
        network.set_params(speed=1)


def test_a_members_language_is_fixed_by_fitting(frame, prose):
    member = PosSvm().fit(list(map(FrontEnd("en").read, frame["text"])), frame["author"])
    member.predict([prose("ann", language="ru")])
    assert member.predict([prose("bob", 7)]).tolist() == ["bob"]
