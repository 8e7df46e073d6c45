import os
import select
import subprocess
import sys

import numpy as np
import pytest

from stylo_tf.corpus import loading
from stylo_tf.corpus.front_end import FrontEnd
from stylo_tf.corpus.parallel import CORES_VARIABLE, map_on_cores
from stylo_tf.corpus.works import find_works
from stylo_tf.errors import InputError
from tests.attribution.conftest import prose, write_corpus

PROCESS = "__import__('os').getpid()"


def test_results_come_in_order_from_other_processes():
    results = list(map_on_cores(eval, [f"{number}, {PROCESS}" for number in range(50)], 2))
    assert [number for number, _ in results] == list(range(50))
    assert os.getpid() not in {process for _, process in results}


def test_a_worker_that_dies_is_reported():
    with pytest.raises(InputError, match="a worker died"):
        list(map_on_cores(eval, ["__import__('os')._exit(1)"] * 2, 2))


@pytest.mark.skipif(not hasattr(os, "pidfd_open"), reason="waits for a grandchild as Linux allows")
def test_workers_end_with_a_killed_parent_that_has_no_main_guard(tmp_path):
    (tmp_path / "script.py").write_text(
        "from stylo_tf.corpus.parallel import map_on_cores\n"
        f"results = map_on_cores(eval, [{PROCESS!r}] * 99, 2)\nprint(next(results), flush=True)\ninput()",
        encoding="utf-8",
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, tmp_path / "script.py"], **pipes) as parent:
        worker = os.pidfd_open(int(parent.stdout.readline()))
        assert not select.select([worker], [], [], 0)[0]
        parent.kill()
    assert select.select([worker], [], [], 60)[0]
    os.close(worker)


def test_two_cores_read_what_one_does_with_the_same_warnings_and_errors(tmp_path, monkeypatch, caplog):
    write_corpus(tmp_path, ("ann", "bob"), range(2), words=200)
    (tmp_path / "bob/damaged.txt").write_bytes("“Café,” she said. ".encode() * 200 + "é".encode()[:1])
    monkeypatch.setattr(loading, "_BYTES_WORTH_A_WORKER", 1)

    def load(cores):
        monkeypatch.setenv(CORES_VARIABLE, cores)
        return loading.load_corpus("corpus", find_works(tmp_path), FrontEnd("en"))

    one, two = load("1"), load("2")
    assert one.sources == two.sources
    for first, second in zip(one.documents, two.documents, strict=True):
        np.testing.assert_equal(vars(first), vars(second))
    assert caplog.text.count("a damaged character") == 2
    (tmp_path / "ann/ru.txt").write_text(prose("ann", language="ru"), encoding="utf-8")
    with pytest.raises(InputError, match=r"ru\.txt: the text is Russian"):
        load("2")
    with pytest.raises(InputError, match=CORES_VARIABLE):
        load("all")
