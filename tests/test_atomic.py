import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from stylo_tf.atomic import atomic_file, atomic_folder, write_text
from stylo_tf.errors import InputError

FULL_DISK = OSError(errno.ENOSPC, "No space left on device")
FAILURES = [(KeyboardInterrupt(), KeyboardInterrupt), (FULL_DISK, InputError)]
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links, pipes and modes")


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def earlier(tmp_path):
    write_text(tmp_path / "model/a.txt", "earlier")
    return tmp_path / "model"


def test_text_is_utf8_with_its_own_line_ends(tmp_path):
    name = "папка/" + "я" * 125 + ".txt"
    write_text(tmp_path / name, "да\r\nнет\n")
    assert contents(tmp_path) == {name: "да\r\nнет\n".encode()}


@pytest.mark.parametrize(("failure", "raised"), FAILURES)
def test_a_failed_file_leaves_the_earlier_one_and_no_draft(earlier, failure, raised):
    with pytest.raises(raised), atomic_file(earlier / "a.txt") as stream:
        stream.write(b"half")
        raise failure
    assert contents(earlier) == {"a.txt": b"earlier"}


@pytest.mark.parametrize(("failure", "raised"), FAILURES)
def test_a_failed_folder_leaves_the_earlier_one_and_no_draft(earlier, failure, raised):
    with pytest.raises(raised), atomic_folder(earlier) as draft:
        write_text(draft / "a.txt", "half")
        raise failure
    assert contents(earlier.parent) == {"model/a.txt": b"earlier"}


def test_a_folder_is_replaced_whole(earlier):
    with atomic_folder(earlier) as draft:
        write_text(draft / "b.txt", "new")
        assert contents(earlier) == {"a.txt": b"earlier"}
    assert contents(earlier.parent) == {"model/b.txt": b"new"}


@pytest.mark.parametrize("failing", [(".partial",), (".partial", ".earlier")], ids=["swap", "swap and way back"])
def test_a_failed_swap_loses_nothing(earlier, monkeypatch, failing):
    rename = Path.rename

    def unreliable(path, target):
        if path.suffix in failing:
            raise FULL_DISK
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", unreliable)
    with pytest.raises(InputError, match="No space left"), atomic_folder(earlier) as draft:
        write_text(draft / "b.txt", "new")
    assert list(contents(earlier.parent).values()) == [b"earlier"]
    assert earlier.exists() == (len(failing) == 1)


def test_a_killed_process_leaves_the_earlier_output(earlier):
    script = (
        "import os, sys; from stylo_tf.atomic import atomic_file, atomic_folder\n"
        "with atomic_folder(sys.argv[1]), atomic_file(sys.argv[1] + '/a.txt') as stream:\n"
        "    stream.write(b'half'); stream.flush(); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, earlier], check=False).returncode == 9
    assert (earlier / "a.txt").read_bytes() == b"earlier"


def test_a_file_and_a_folder_do_not_replace_each_other(earlier):
    with pytest.raises(InputError, match="model: cannot be written"):
        write_text(earlier, "new")
    with pytest.raises(InputError, match=r"a\.txt: .*not a folder"), atomic_folder(earlier / "a.txt"):
        pass
    assert contents(earlier) == {"a.txt": b"earlier"}


def test_a_folder_that_cannot_be_swapped_is_refused_before_the_work(earlier, monkeypatch):
    monkeypatch.chdir(earlier)
    for path, cause in ((".", "inside it"), (earlier.anchor, "inside it"), ("a.txt/model", "a.txt is not a folder")):
        with pytest.raises(InputError, match=cause), atomic_folder(path):
            pytest.fail("The work began.")


@posix_only
def test_private_outputs_stay_private(earlier):
    (earlier / "a.txt").chmod(0o600)
    write_text(earlier / "a.txt", "new")
    assert stat.S_IMODE((earlier / "a.txt").stat().st_mode) == 0o600
    earlier.chmod(0o700)
    with atomic_folder(earlier):
        pass
    assert stat.S_IMODE(earlier.stat().st_mode) == 0o700


@posix_only
def test_links_and_pipes_are_written_through(earlier):
    (earlier / "link").symlink_to(earlier / "a.txt")
    write_text(earlier / "link", "new")
    assert (earlier / "link").is_symlink()
    assert (earlier / "a.txt").read_bytes() == b"new"
    os.mkfifo(earlier / "pipe")
    with os.fdopen(os.open(earlier / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_text(earlier / "pipe", "piped")
        assert reader.read() == b"piped"
