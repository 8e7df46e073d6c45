import subprocess
import sys

import pytest

from stylo_tf.errors import InputError
from stylo_tf.t2t import installation

BEFORE = {"tensorflow": "2.22.0", "tf-keras": "2.18.0", "sympy": "1.12"}


@pytest.fixture
def packages(monkeypatch, tmp_path):
    """Stands for the environment's packages, while its files go to `tmp_path`."""
    installed = dict(BEFORE)

    def pip(command, *arguments):
        for argument in arguments:
            if command == "uninstall":
                del installed[argument]
            elif "==" in argument:
                installed.update([argument.split("==")])

    monkeypatch.setattr(installation, "_pip", pip)
    monkeypatch.setattr(installation, "_version", installed.get)
    monkeypatch.setattr(installation, "_in_environment", tmp_path.joinpath)
    return installed


def test_undo_restores_the_environment_after_two_set_ups(cli, packages, tmp_path):
    first, second = cli("t2t-setup"), cli("t2t-setup")
    assert "tensor2tensor==1.15.7" in first.out and "--t2t_usr_dir=" in first.out and "Installed" not in second.out
    assert (packages["tf-keras"], packages["sympy"]) == ("2.22.*", "1.12")
    assert "Deleted" in cli("t2t-setup", "--undo").out
    assert packages == BEFORE and not list(tmp_path.iterdir())
    assert "not enabled" in cli("t2t-setup", "--undo").out


def test_failed_installation_enables_nothing(cli, packages, tmp_path, monkeypatch):
    def offline(*arguments):
        raise InputError("pip", "failed", "Check the network")

    monkeypatch.setattr(installation, "_pip", offline)
    assert cli("t2t-setup").code == 1 and not list(tmp_path.glob("*.pth"))


def test_tensorflow_is_required(cli, packages):
    del packages["tensorflow"]
    assert "TensorFlow is not installed" in cli("t2t-setup").err


@pytest.mark.parametrize(("script", "hooked"), [("t2t-trainer", True), ("stylo-tf", False)])
def test_switch_acts_only_on_t2t_commands(cli, packages, tmp_path, script, hooked):
    cli("t2t-setup")
    (tmp_path / script).write_text(
        f"import site, sys; site.addsitedir({str(tmp_path)!r})\n"
        f"sys.path.append({str(installation.usr_dir().parent)!r}); import t2t_problems\n"
        "print('stylo_tf.t2t.hook' in sys.modules, 'tensorflow' in sys.modules or 'keras' in sys.modules)",
        encoding="utf-8",
    )
    assert subprocess.check_output([sys.executable, tmp_path / script], text=True).split() == [str(hooked), "False"]
