import os
import tarfile
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from stylo_tf.cli.language import LOCALE_VARIABLES
from stylo_tf.cli.main import main

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")
# Tests expect English messages, on a Russian machine too.
os.environ.update({name: "C.UTF-8" for name in LOCALE_VARIABLES if os.environ.get(name, "").startswith("ru")})


@pytest.fixture(scope="session")
def shared_data(tmp_path_factory):
    """`shared_data("en/federalist")` unpacks that archive and returns its folder, or skips the test."""
    root = tmp_path_factory.mktemp("data")

    def unpack(name):
        archive = SHARED_DATA / f"{name}.tar.xz"
        if not archive.exists():
            pytest.skip(f"needs the corpus ../shared/data/{name}.tar.xz")
        folder = root / Path(name).name
        if not folder.exists():
            with tarfile.open(archive) as contents:
                contents.extractall(root, filter="data")
        return folder

    return unpack


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs `stylo-tf` in this process, without the progress bars that a slow machine would add to its output."""
    monkeypatch.setattr("stylo_tf.progress._DELAY_SECONDS", 10**6)

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return run
