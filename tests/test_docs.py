"""The manual's links, and its examples that need no files of the reader's."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    "page", [*ROOT.glob("README*.md"), *sorted((ROOT / "docs").rglob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize(("section", "expected"), [("Attribution", "madison"), ("Anonymization", "no guarantee")])
def test_api_example_runs(section, expected, capsys):
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    exec(re.search(rf"## {section}.*?```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert expected in capsys.readouterr().out


def test_help_loads_no_heavy_library():
    script = "import sys; from stylo_tf.cli.main import _parser; _parser().print_help(); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {"train", "anonymize"} <= set(printed)
    assert not {"numpy", "keras", "tensorflow"} & set(printed)


@pytest.mark.slow
def test_demo_shows_both_jobs_without_tensorflows_noise():
    done = subprocess.run(
        [sys.executable, ROOT / "examples" / "demo.py"], capture_output=True, encoding="utf-8", check=True
    )
    assert done.stdout.count("words; madison") >= 11
    assert done.stdout.count("Игорь Павлович") == 2
    assert not re.search("cuda|oneDNN|absl", done.stderr, re.IGNORECASE)
