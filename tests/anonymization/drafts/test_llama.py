"""Against llama.cpp's own server. Its tiny model cannot write Russian, which makes it a true source of bad drafts."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from stylo_tf.anonymization import LocalModel, ModelDrafts, anonymize
from stylo_tf.errors import InputError

pytestmark = pytest.mark.slow

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
HOME = Path(os.environ.get("STYLO_TF_LLAMA") or CACHE / "stylo-tf-llama")


@pytest.fixture(scope="module")
def url():
    program, model = HOME / "server" / "bin" / "llama-server", HOME / "model.gguf"
    if not (program.exists() and model.exists()):
        pytest.skip("needs llama-server and a model: run .ci/install-llama")
    command = [program, "--model", model, "--host", "127.0.0.1", "--port", "0", "-c", "2048", "-t", "1", "-np", "1"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    ) as server:
        try:
            # It names its port once the model is loaded.
            found = next(
                filter(None, (re.search(r"listening on (http://127\S+)", line) for line in server.stdout)), None
            )
            assert found, "llama-server did not start"
            yield f"{found[1]}/v1"
        finally:
            server.kill()


def test_the_client_finds_the_model_and_reads_its_answers(url):
    model = LocalModel(url)
    answer = model.ask("Answer in one sentence.", "What is the capital of France?", temperature=0, max_tokens=40)
    assert ("Paris" in answer.text, answer.complete) == (True, True)
    assert not model.ask("Tell a long story.", "Begin.", temperature=0, max_tokens=3).complete


def test_a_request_that_outgrows_the_context_is_named(url):
    with pytest.raises(InputError, match="does not fit the model's context"):
        LocalModel(url).ask("Перескажи.", "Очень длинный текст. " * 400)


def test_bad_drafts_are_an_error_and_never_a_result(url, monkeypatch):
    # This model reads Russian a letter at a time, and would spend a minute on the real prompt.
    monkeypatch.setattr("stylo_tf.anonymization.drafts.retelling.prompt", lambda task: "Retell this in Russian.")
    source = ModelDrafts(LocalModel(url), count=1, retries=0, seed=0)
    with pytest.raises(InputError, match="no usable draft"):
        anonymize("Анна не заплатила 500 рублей.", drafts=[source])
