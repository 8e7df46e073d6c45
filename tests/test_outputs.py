"""No result replaces a user's file, is open to others, or commands the terminal."""

import json
import os
import signal
import stat

import pytest

from stylo_tf.atomic import atomic_folder, write_text
from stylo_tf.cli.main import run_explaining_errors
from stylo_tf.errors import InputError
from stylo_tf.ledger import each_readable
from stylo_tf.outputs import require_replaceable, write_files, write_private
from stylo_tf.progress import notices
from stylo_tf.text.reading import read_prose

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions and signals")


def test_an_existing_file_is_replaced_only_if_ours_or_asked(tmp_path):
    thesis = tmp_path / "thesis.txt"
    require_replaceable(thesis)
    thesis.write_bytes(b"Years of work")
    with pytest.raises(InputError, match="--overwrite"):
        require_replaceable(thesis, ours=lambda _: False)
    require_replaceable(thesis, overwrite=True)
    require_replaceable(thesis, ours=lambda _: True)


def test_tables_replace_only_what_is_as_we_left_it(tmp_path):
    write_files(tmp_path, {"a.csv": "1", "b.csv": "1"})
    write_files(tmp_path, {"a.csv": "2", "b.csv": "2"})
    (tmp_path / "b.csv").write_bytes(b"2, with my notes")
    with pytest.raises(InputError, match=r"b\.csv"):
        write_files(tmp_path, {"a.csv": "3", "b.csv": "3"})
    assert (tmp_path / "a.csv").read_bytes() == b"2"
    write_files(tmp_path, {"b.csv": "4"}, overwrite=True)
    assert (tmp_path / "b.csv").read_bytes() == b"4"


@posix_only
def test_private_results_are_for_their_owner_alone(tmp_path):
    write_text(tmp_path / "report.html", "earlier")
    (tmp_path / "report.html").chmod(0o644)
    write_private(tmp_path / "report.html", "secret")
    with atomic_folder(tmp_path / "folder", private=True):
        pass
    assert [stat.S_IMODE((tmp_path / name).stat().st_mode) for name in ("report.html", "folder")] == [0o600, 0o700]


@pytest.mark.parametrize("use", [lambda path: write_text(path, "text"), require_replaceable, read_prose])
def test_an_address_is_not_taken_for_a_path(use, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="only local files"):
        use("gs://bucket/run.txt")
    assert not list(tmp_path.iterdir())


def test_control_characters_are_shown_as_text(capsys):
    name = "Ann\x1b[2J\x9b"

    def work():
        print(json.dumps(name, ensure_ascii=False))
        notices.warning("%s", name)
        raise InputError(name, "bad", "Mend it")

    assert run_explaining_errors(work) == 1
    out, err = capsys.readouterr()
    assert (out.isascii(), json.loads(out)) == (True, name)
    assert err.count(r"Ann\u001b[2J\u009b") == 2


def test_bad_files_are_all_listed_and_stop_nothing(tmp_path, capsys):
    for name, data in {"1.txt": bytes(range(256)), "2.txt": b"Sound.", "3.txt": b""}.items():
        (tmp_path / name).write_bytes(data)

    def work():
        print([text for _, text in each_readable(sorted(tmp_path.iterdir()), read_prose)])

    assert run_explaining_errors(work) == 1
    out, err = capsys.readouterr()
    assert (out, "1.txt" in err, "3.txt" in err) == ("['Sound.']\n", True, True)
    with pytest.raises(InputError, match=r"1\.txt"):
        work()


@posix_only
def test_a_hang_up_tidies_up_and_says_what_was_replaced(tmp_path, capsys):
    (tmp_path / "post.txt").write_bytes(b"original")

    def work():
        write_private(tmp_path / "post.txt", "rewrite")
        with atomic_folder(tmp_path / "model"):
            signal.raise_signal(signal.SIGHUP)

    earlier = signal.signal(signal.SIGHUP, lambda *_: None)
    try:
        with pytest.raises(SystemExit, match="129"):
            run_explaining_errors(work)
    finally:
        signal.signal(signal.SIGHUP, earlier)
    assert [path.name for path in tmp_path.iterdir()] == ["post.txt"]
    assert "post.txt: already replaced" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["background", "prepare"])
def test_a_command_leaves_a_users_file_alone(cli, tmp_path, command):
    (tmp_path / "thesis.txt").write_bytes(b"Years of work")
    outcome = cli(command, f"--corpus={tmp_path}", f"--output={tmp_path / 'thesis.txt'}")
    assert (outcome.code, "--overwrite" in outcome.err) == (1, True)
    assert (tmp_path / "thesis.txt").read_bytes() == b"Years of work"
