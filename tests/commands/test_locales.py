"""Commands under the C locale and a Windows console's encoding, on Cyrillic names."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.attribution.conftest import write_corpus

FOREIGN = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "cp1252"}
# One process runs them all, to pay once for the imports. It fails on any file that we open in the locale's encoding.
SCRIPT = """
import sys, warnings
warnings.filterwarnings("error", category=EncodingWarning, module="stylo_tf")
from stylo_tf.cli.main import main
for line in sys.argv[1:]:
    sys.argv[1:] = line.split()
    assert main() == 0, line
    print("\\f", end="")
"""


@pytest.mark.slow
def test_commands_need_no_locale(tmp_path):
    write_corpus(tmp_path / "тексты", ("Чехов", "Бунин", "Гоголь"), range(2), words=400, language="ru")
    shutil.copytree(Path(__file__).parents[1] / "stored/v1/rewriter", tmp_path / "сеть")
    commands = [
        "train --corpus=тексты --model=модель --architecture=pos_svm",
        "attribute --model=модель тексты/Чехов/0.txt --format=json --report=ответ.html --tables=таблицы",
        "evaluate --model=модель --corpus=тексты --format=csv --report=оценка.html",
        "prepare --corpus=тексты --output=корпус.masked",
        "anonymize тексты/Чехов/0.txt --suspects=тексты --author=Чехов --output=итог.txt --report=правки.html",
        "audit тексты/Чехов/0.txt итог.txt --language=ru --format=json",
        "profile итог.txt",
        "pipeline attributor --corpus=тексты --root=прогоны --architecture=delta --unlabelled=тексты/Чехов",
        "export --model=сеть --export_dir=сервер",
    ]
    python = [sys.executable, "-X", "warn_default_encoding", "-c", SCRIPT]
    done = subprocess.run(
        [*python, *commands], cwd=tmp_path, env=os.environ | FOREIGN, capture_output=True, check=False
    )
    assert done.returncode == 0, done.stderr.decode()
    outputs = done.stdout.decode().split("\f")
    [answer] = json.loads(outputs[1])
    assert (answer["author"], Path(answer["file"])) == ("Чехов", Path("тексты/Чехов/0.txt"))
    assert b"\\udc" not in done.stdout + done.stderr
    for page in ("ответ", "оценка", "правки"):
        assert "Чехов" in (tmp_path / f"{page}.html").read_text(encoding="utf-8")
    assert (tmp_path / "сервер/1/saved_model.pb").is_file()
