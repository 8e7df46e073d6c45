"""Runs the manual's commands and Python examples as they are printed, each page's in order, on generated texts."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.attribution.conftest import prose, write_corpus

ROOT = Path(__file__).parents[2]
# Commands that need a real corpus, earlier runs, a server or a person, or that stand for several.
NOT_RUN = re.compile("ru-background|…|^stylo-tf edit|--llm|rollback")

pytestmark = pytest.mark.slow


def read(page):
    """`34edf28:README.md` is a page as it was released."""
    if ":" not in page:
        return (ROOT / page).read_text(encoding="utf-8")
    shown = shutil.which("git") and subprocess.run(["git", "show", page], cwd=ROOT, capture_output=True, check=False)
    if not shown or shown.returncode:
        pytest.skip("needs git, and the history of this repository")
    return shown.stdout.decode("utf-8")


def blocks(page, language):
    return re.findall(f"^```{language}\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


@pytest.fixture(autouse=True)
def readers_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("my-corpus", "known", "novels", "corpus"):
        write_corpus(Path(name), ("ann", "bob", "cy"), range(3), words=400)
    for name in ("disputed", "questioned", "suspect"):
        write_corpus(Path(name), ["ann"], [7, 8], words=600)
    write_corpus(Path("others"), "uvwxyz", range(2))
    write_corpus(Path("russian"), ("ann", "bob"), range(2), words=150, language="ru")
    write_corpus(Path("my-other-texts"), ["ann"], range(2), words=300, language="ru")
    for name in ("questioned.txt", "letter.txt"):
        Path(name).write_text(prose("ann", 9), encoding="utf-8")
    for name in ("post.txt", "my-post.txt"):
        shutil.copy(ROOT / "examples/post.txt", name)


def run_commands(page, cli):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    commands = [line for line in lines if line.startswith("stylo-tf ") and not NOT_RUN.search(line)]
    assert commands
    for command in commands:
        outcome = cli(*shlex.split(re.sub(r"--steps=\d+", "--steps=2", command), comments=True)[1:])
        assert outcome.code == 0 and outcome.out, (command, outcome.err)
        for written in re.findall(r"--(?:report|output|export_dir|serving_dir)=(\S+)", command):
            assert Path(written).exists(), command


@pytest.mark.parametrize(
    "page", ["README.md", "docs/attribution.md", "docs/anonymization.md", "docs/anonymization.ru.md"]
)
def test_commands(page, cli):
    run_commands(page, cli)


def test_the_serving_page(cli, monkeypatch):
    run_commands("docs/serving.md", cli)
    manifest = {"version": 1, "kind": "attributor", "language": "ru", "analyser": "pymorphy3"}
    Path("serving/russian/1/assets.extra").mkdir(parents=True)
    Path("serving/russian/1/assets.extra/stylo_tf.json").write_text(json.dumps(manifest), encoding="utf-8")

    def post(address, **sent):
        """Stands in for the server, and answers with the request."""
        return SimpleNamespace(json=lambda: {"outputs": json.loads(json.dumps(sent["json"]))})

    monkeypatch.setitem(sys.modules, "requests", SimpleNamespace(post=post))
    import tensorflow as tf

    texts, labels = [prose(author, 0)[:400] for author in ("ann", "bob", "cy")], [0, 1, 2]
    names = {"texts": texts, "labels": labels, "dataset": tf.data.Dataset.from_tensor_slices((texts, labels)).batch(3)}
    for example in blocks("docs/serving.md", "python"):
        exec(example, names)
    assert names["answer"]["inputs"]["words"] == [[0, 7]]
    assert names["steps"][names["blessing"]].artifact.blessed
    assert names["vectors"].shape == (1, 96)


@pytest.mark.parametrize("number", range(len(blocks("docs/api.md", "python"))))
def test_python_examples(number, capsys):
    exec(blocks("docs/api.md", "python")[number], {})
    assert capsys.readouterr().out.strip()


@pytest.mark.parametrize("page", ["docs/exploring.md", "docs/verification.md"])
def test_a_page_of_commands_and_python(page, cli, capsys):
    run_commands(page, cli)
    exec(blocks(page, "python")[0], {})
    assert capsys.readouterr().out.strip()


@pytest.mark.parametrize("page", ["docs/attribution.md", "docs/anonymization.md"])
def test_released_commands_still_run(page, cli):
    run_commands(f"34edf28:{page}", cli)


def test_released_python_still_runs(capsys):
    # The last example exports the rewriter, as today's page does.
    for example in blocks("34edf28:docs/api.md", "python")[:-1]:
        exec(example, {})
        assert capsys.readouterr().out.strip()
