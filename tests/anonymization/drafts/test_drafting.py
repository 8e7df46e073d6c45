import json
from pathlib import Path

import numpy as np
import pytest

from stylo_tf.anonymization import Anonymizer, GivenDraft, anonymize, apply_changes
from stylo_tf.anonymization.drafts.choice import choose_drafts
from stylo_tf.errors import InputError

DRAFT = (Path(__file__).parents[3] / "examples" / "post-draft.txt").read_text(encoding="utf-8")
PARAGRAPHS = DRAFT.strip().split("\n\n")


@pytest.fixture(scope="module")
def plan(post):
    return Anonymizer().prepare(post)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" ".join(PARAGRAPHS), PARAGRAPHS),
        (DRAFT.replace(". ", ".\r\n").replace("д.\r\n", "д. "), PARAGRAPHS),
        ("\n".join(["Вот ваш текст:", *PARAGRAPHS, "Обращайтесь ещё!"]), PARAGRAPHS),
        ("\n".join(PARAGRAPHS[:2] + PARAGRAPHS[3:]), [*PARAGRAPHS[:2], None, *PARAGRAPHS[3:]]),
    ],
    ids=["joined", "split", "with chat", "one left out"],
)
def test_a_given_draft_is_aligned(post, text, expected):
    aligned = GivenDraft(text).drafts(post.strip().split("\n\n"), None)
    assert aligned == [[paragraph] if paragraph else [] for paragraph in expected]


def test_each_paragraph_is_a_change_with_its_alternatives(plan, post):
    rewrite = plan.rewrite(
        drafts=[DRAFT, DRAFT.replace("Хочу наконец", "Наконец хочу").replace("6 400", "640")], seed=0
    )
    assert [change.family for change in rewrite.changes] == ["draft"] * 5
    assert apply_changes(post, rewrite.changes) == rewrite.text
    assert (rewrite.text.count("\n\n"), rewrite.text.count("6 400")) == (4, 1)
    first, _, third, *_ = rewrite.paragraphs
    assert apply_changes(post, [first.others[0].change]).startswith(first.others[0].text + "\n\nВсё началось")
    assert first.chosen.change.covers
    assert [fault.kind for fault in third.refused[0].faults] == ["number"]


@pytest.mark.slow
def test_a_doubtful_draft_serves_only_for_want_of_a_better(plan):
    doubtful = DRAFT.replace("не ушла", "ушла")
    assert all("не ушла" in plan.rewrite(drafts=[doubtful, DRAFT], seed=seed).text for seed in range(3))
    record = plan.rewrite(drafts=doubtful).paragraphs[1]
    assert record.status == "doubtful"
    assert ("negation" in record.en, "отрицание" in record.ru) == (True, True)


def test_the_draft_less_like_the_writer_is_taken(suspects, write_as):
    for options in ({"own": suspects / "anna"}, {"suspects": suspects, "author": "anna"}):
        plan = Anonymizer(**options).prepare(write_as("anna", 25, "new"))
        candidates = [[write_as(author, 4, seed) for author in ("anna", "boris", "vera")] for seed in range(8)]
        chosen = choose_drafts(plan.guide, plan.writer, candidates, np.random.default_rng(0))
        assert chosen.count(0) <= 1
    # With suspects, the text is not handed to any one of them.
    assert min(chosen.count(1), chosen.count(2)) >= 2


class Listed:
    name = "mine"

    def __init__(self, known):
        self.known, self.seen = known, []

    def drafts(self, paragraphs, check):
        self.seen += paragraphs
        return [[self.known[paragraph]] if paragraph in self.known else [] for paragraph in paragraphs]


def test_markdown_keeps_its_structure_under_a_users_source():
    text = (
        "# Плохой ремонт\r\n\r\n- Крыша у нас опять течёт.\r\n1. Лифт давно сломан.\r\n\r\n> Ждите ответа.\r\n\r\n"
        "```\r\nпечать(1)\r\n```\r\n\r\n| Дом | Трубы совсем старые |\r\n|---|---|\r\n"
    )
    source = Listed(
        {
            "Крыша у нас опять течёт.": "- Наша крыша снова протекает.",
            "Лифт давно сломан.": "Лифт неисправен\nдавно.",
            "Трубы совсем старые": "Очень старые трубы",
        }
    )
    rewritten = anonymize(text, drafts=[source], strength="light").text
    assert source.seen == ["Плохой ремонт", *list(source.known)[:2], "Дом", "Трубы совсем старые"]
    for old, new in zip(
        source.known, ("Наша крыша снова протекает.", "Лифт неисправен давно.", "Очень старые трубы"), strict=True
    ):
        text = text.replace(old, new)
    assert rewritten == text


def test_a_source_that_skips_paragraphs_is_refused(plan):
    source = Listed({})
    source.drafts = lambda paragraphs, check: ["Один абзац."]
    with pytest.raises(InputError, match="each of the 5 paragraphs"):
        plan.rewrite(drafts=[source])


@pytest.mark.slow
def test_the_summary_names_paragraphs_and_quotes_only_to_the_named_output(cli, post_file, tmp_path):
    draft = tmp_path / "draft.txt"
    draft.write_text(DRAFT.replace("6 400", "640").replace("не ушла", "ушла"), encoding="utf-8")
    piped = cli("anonymize", post_file, "--draft", draft, "--quiet")
    assert "paragraph 3 (line 5): a number differs" in piped.err
    assert "paragraph 2 (line 3): a negation differs" in piped.err
    assert "640" not in piped.err + piped.out
    shown = cli("anonymize", post_file, "--draft", draft, "--output", tmp_path / "safe.txt").out
    assert all(part in shown for part in ("«6 400» → «640»", "was: Всё началось", "now: История тянется"))
    [listed] = json.loads(cli("anonymize", post_file, "--draft", draft, "--format=json").out)
    assert [record["status"] for record in listed["paragraphs"]] == ["passed", "doubtful", "rules", "passed", "passed"]


@pytest.mark.slow
def test_folders_of_drafts_go_by_name(cli, post, tmp_path):
    for folder, names, text in (("in", "ab", post), ("drafts", "a", DRAFT)):
        (tmp_path / folder).mkdir()
        for name in names:
            (tmp_path / folder / f"{name}.txt").write_text(text, encoding="utf-8")
    outcome = cli("anonymize", tmp_path / "in", "--draft", tmp_path / "drafts", "--output", tmp_path / "out")
    assert (outcome.code, [path.name for path in (tmp_path / "out").iterdir()]) == (1, ["a.txt"])
    assert "b.txt: --draft has no file of this name" in outcome.err
    assert "История тянется" in (tmp_path / "out" / "a.txt").read_text(encoding="utf-8")
