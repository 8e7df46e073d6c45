"""Real signals and real failures to write, in whole commands."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.attribution.conftest import prose, write_corpus
from tests.test_atomic import contents

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="needs signals and a limit on file size")]

OUTCOMES = {
    "full": (1, "cannot be written"),
    "SIGINT": (130, "interrupted"),
    "SIGTERM": (143, ""),
    "SIGKILL": (-9, ""),
}


def train(folder, output):
    corpus = write_corpus(folder / "corpus", ("ann", "bob"), range(2), words=200)
    return "train", f"--corpus={corpus}", f"--model={output / 'model'}", "--architecture=delta"


def export(folder, output):
    return "export", f"--model={Path(__file__).parents[1] / 'stored/v1/rewriter'}", f"--export_dir={output}"


def anonymize(folder, output):
    (folder / "post.txt").write_text(prose("ann", words=60, language="ru"), encoding="utf-8")
    return "anonymize", folder / "post.txt", f"--output={output / 'safe.txt'}", "--overwrite"


@pytest.mark.parametrize("command", [train, export, anonymize])
def test_a_fault_leaves_the_earlier_output_whole(command, cli, tmp_path):
    output = tmp_path.resolve() / "output"
    arguments = command(tmp_path, output)
    assert cli(*arguments).code == 0
    earlier = contents(output)
    # A second run might write the same bytes, which would hide a replacement.
    stamps = {name: (output / name).stat().st_mtime_ns for name in earlier}
    for fault, (code, message) in OUTCOMES.items():
        script = [sys.executable, "-B", "-P", Path(__file__).with_name("with_fault.py"), fault, output]
        done = subprocess.run([*script, *arguments], capture_output=True, encoding="utf-8", check=False)
        assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (code, True, False), done.stderr
        # Only SIGKILL may leave a draft, and that is hidden.
        left = {name: data for name, data in contents(output).items() if fault != "SIGKILL" or name[0] != "."}
        assert left == earlier, fault
        assert {name: (output / name).stat().st_mtime_ns for name in earlier} == stamps, fault
    assert cli(*arguments).code == 0
