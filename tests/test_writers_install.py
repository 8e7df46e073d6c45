"""requirements-writer.txt, the install without TensorFlow."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# Each package that writers do without, and the name that imports it.
LEFT_OUT = {
    "absl-py": "absl",
    "keras": "keras",
    "matplotlib": "matplotlib",
    "nltk": "nltk",
    "tensorboard": "tensorboard",
    "tensorflow": "tensorflow",
    "textblob-aptagger": "textblob_aptagger",
}
SCRIPT = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[2:]))
import stylo_tf.editor
from stylo_tf.cli.main import main
post = sys.argv[1]
assert main(["anonymize", post, "--strength=strong", "--output=new.txt", "--report=a.html"]) == 0
assert main(["audit", post, "new.txt", "--report=b.html"]) == main(["profile", post, "--report=c.html"]) == 0
"""


def test_the_list_is_in_step_with_pyproject():
    everything = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    lines = (ROOT / "requirements-writer.txt").read_text(encoding="utf-8").splitlines()
    needed = {line for line in everything if re.match(r"[\w-]+", line)[0] not in LEFT_OUT}
    assert {line for line in lines if not line.startswith("#")} == needed


@pytest.mark.slow
def test_the_writers_commands_run_without_the_rest(tmp_path):
    command = [sys.executable, "-c", SCRIPT, ROOT / "examples" / "post.txt", *LEFT_OUT.values()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
