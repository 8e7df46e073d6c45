import json

import pytest

from stylo_tf.briefs.compressed import Compressor
from stylo_tf.briefs.examples import training_data
from stylo_tf.briefs.pairs import read_pairs
from stylo_tf.briefs.typed import parse_brief
from stylo_tf.errors import InputError
from stylo_tf.models.rewriter.vocabulary import MAX_STYLES, Vocabulary
from stylo_tf.text.morphology import load_morphology
from stylo_tf.text.tokens import split_forms
from tests.support.chat_server import chat_server, completion

SENTENCE = "Разве они вчера не жили в маленьких городах у Волги?"
PARAGRAPH = "Сосед долго смотрел на реку, а потом закрыл окно и лег спать. " * 9


@pytest.fixture(scope="module")
def compressor():
    return Compressor(load_morphology())


@pytest.mark.parametrize(
    ("kind", "written", "read"),
    [
        (
            "lemmas",
            "Разве они вчера не жить маленький город Волга ?",
            "разве они вчера не жить маленький город волга ?",
        ),
        (
            "hinted",
            "Разве они вчера не жить+прош+мн маленький+мн город+мн Волга+ед ?",
            "разве они вчера не жили маленькие города волга ?",
        ),
        ("keywords", "Разве не жить маленький город Волга ?", "разве не жить маленький город волга ?"),
    ],
)
def test_kinds_of_brief(compressor, kind, written, read):
    brief = compressor.compress(split_forms(SENTENCE), kind)
    assert str(brief) == written
    assert compressor.model_words(brief) == [f"<{kind}>", *read.split()]
    assert parse_brief(written, compressor, kind) == brief


@pytest.mark.parametrize(("text", "hinted"), [("Новые книги лежат", "книга+мн"), ("У этой книги", "книга+ед")])
def test_neighbours_decide_the_number(compressor, text, hinted):
    assert hinted in str(compressor.compress(split_forms(text), "hinted"))


@pytest.mark.parametrize(("line", "cause"), [("он жить+вчера", "no hint"), ("стол+прош", "no such form")])
def test_impossible_hint(compressor, line, cause):
    with pytest.raises(InputError, match=cause):
        parse_brief(line, compressor)


def test_paragraphs_reach_the_trainer_whole(cli, tmp_path, caplog):
    (tmp_path / "text.txt").write_text(f"{PARAGRAPH}\nIt was late.\n{PARAGRAPH}\n{SENTENCE}", encoding="utf-8")
    pairs = tmp_path / "pairs.jsonl"
    outcome = cli("briefs", tmp_path / "text.txt", "--unit=paragraph", f"--output={pairs}")
    assert outcome.code == 0 and "1 of 4 paragraphs got no brief (not Russian: 1)" in outcome.err
    assert [pair.brief[0] for pair in read_pairs(pairs)] == ["<hinted>", "<hinted>", "<lemmas>"]
    data = training_data(Vocabulary.shipped(), pairs=pairs)
    assert [data.vocabulary.words(example.targets).count("окно") for example in data.training] == [9, 9]
    assert cli("briefs", tmp_path / "text.txt", f"--output={pairs}").code == 1

    pairs.write_text("да\tДа.\n" * 40 + f"сосед\t{PARAGRAPH}\nда\tДа.\nда\tДа.\n", encoding="utf-8")
    training_data(Vocabulary.shipped(), pairs=pairs, max_pieces=64)
    assert "Left out 1 of 41 pairs" in caplog.text


def test_teacher_writes_summaries_and_its_failures_are_counted(cli, tmp_path):
    (tmp_path / "text.txt").write_text("\n".join([PARAGRAPH] * 4), encoding="utf-8")
    answers = iter(["Сосед лег\nспать.", "He slept.", (200, completion("Сосед", "length")), PARAGRAPH * 2])
    with chat_server(lambda request: next(answers)) as server:
        outcome = cli("briefs", tmp_path / "text.txt", f"--llm={server.url}", f"--output={tmp_path / 'pairs.jsonl'}")
    assert "3 of 4 paragraphs got no brief" in outcome.err
    pair = json.loads((tmp_path / "pairs.jsonl").read_text(encoding="utf-8"))
    assert pair == {"summary": "Сосед лег спать.", "text": PARAGRAPH.strip(), "author": "", "kind": "summary"}


def test_a_teacher_that_stops_leaves_its_work(cli, tmp_path):
    (tmp_path / "text.txt").write_text("\n".join([PARAGRAPH] * 2), encoding="utf-8")
    answers = iter(["Сосед лег спать.", (404, {})])
    with chat_server(lambda request: next(answers)) as server:
        outcome = cli("briefs", tmp_path / "text.txt", f"--llm={server.url}", f"--output={tmp_path / 'pairs.jsonl'}")
    assert outcome.code == 1 and not (tmp_path / "pairs.jsonl").exists()
    assert len(read_pairs(tmp_path / "pairs.jsonl.partial")) == 1


def test_new_author_gets_the_style_of_an_absent_one_when_none_is_free():
    full = Vocabulary.shipped().with_styles(f"a{number:02}" for number in range(MAX_STYLES))
    assert full.with_styles(["a00", "new"]).styles == ("a00", "new", *full.styles[2:])
