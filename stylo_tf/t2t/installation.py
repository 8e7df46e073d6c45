"""Installs tensor2tensor into this environment and enables its commands, or takes that back."""

import json
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from stylo_tf.atomic import write_text
from stylo_tf.errors import InputError
from stylo_tf.progress import notices
from stylo_tf.stored import explaining_damage, require_known_version

TESTED_TENSORFLOW = "2.22"
# Installed without their dependencies: tensor2tensor alone names about 90.
_PINNED = {"tensor2tensor": "1.15.7", "tensorflow-estimator": "2.15.0", "tf-slim": "1.1.0"}
_IF_ABSENT = {"gin-config": "0.5.0", "sympy": "1.14.0", "mpmath": "1.3.0"}
_RECORD_VERSION = 1
# Python runs .pth files in sorted order, and an editable install of stylo-tf has to come first.
_SWITCH_FILE, _RECORD_FILE = "zz_stylo_tf_t2t.pth", "stylo_tf_t2t.json"
_SWITCH = (
    "import os, sys; os.path.basename((getattr(sys, 'argv', None) or [''])[0]).startswith('t2t-')"
    " and __import__('stylo_tf.t2t.hook')\n"
)


@dataclass(frozen=True)
class Changes:
    """`installed` holds requirements and `removed` package names. `switch` is the file written or deleted, if any."""

    installed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    switch: Path | None = None


def usr_dir() -> Path:
    """The value for `--t2t_usr_dir`."""
    return Path(__file__).resolve().parents[2] / "t2t_problems"


def _in_environment(name: str) -> Path:
    return Path(sysconfig.get_path("purelib")) / name


def _version(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def _pip(*arguments: str) -> None:
    if find_spec("pip"):
        command = [sys.executable, "-m", "pip", *arguments, *(["--yes"] if arguments[0] == "uninstall" else [])]
    elif uv := shutil.which("uv"):
        command = [uv, "pip", *arguments, "--python", sys.executable]
    else:
        raise InputError(sys.prefix, "this environment has no pip", "Run: python -m ensurepip")
    notices.info("pip %s", " ".join(arguments))
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if done.returncode:
        cause = f"pip failed ({done.stderr.strip().rpartition(chr(10))[2]})"
        raise InputError(sys.prefix, cause, "Check the network and the permissions, then run this again")


def _earlier_versions() -> dict[str, str | None]:
    """For each package that set-up changed, the version that it found."""
    path = _in_environment(_RECORD_FILE)
    if not path.exists():
        return {}
    with explaining_damage(path, "record", "Delete it, and uninstall tensor2tensor with pip"):
        record = json.loads(path.read_bytes())
        require_known_version(path, "record", record["version"], _RECORD_VERSION)
        return dict(record["earlier"])


def _missing() -> dict[str, str]:
    tensorflow = _version("tensorflow") or _version("tensorflow-cpu") or _version("tensorflow-tpu")
    if tensorflow is None:
        raise InputError(sys.prefix, "TensorFlow is not installed", f"Run: pip install tensorflow=={TESTED_TENSORFLOW}")
    release = ".".join(tensorflow.split(".")[:2])
    if release != TESTED_TENSORFLOW:
        notices.warning("tensor2tensor was tested with TensorFlow %s, and this is %s", TESTED_TENSORFLOW, tensorflow)
    missing = {package: version for package, version in _PINNED.items() if _version(package) != version}
    if not (_version("tf-keras") or "").startswith(f"{release}."):
        missing["tf-keras"] = f"{release}.*"
    return missing | {package: version for package, version in _IF_ABSENT.items() if _version(package) is None}


def _install(versions: dict[str, str]) -> tuple[str, ...]:
    requirements = tuple(f"{package}=={version}" for package, version in versions.items())
    if requirements:
        _pip("install", "--no-deps", *requirements)
    return requirements


def set_up() -> Changes:
    missing = _missing()
    # The record comes first, so that an interrupted installation can be undone too.
    earlier = {package: _version(package) for package in missing} | _earlier_versions()
    write_text(_in_environment(_RECORD_FILE), json.dumps({"version": _RECORD_VERSION, "earlier": earlier}))
    installed = _install(missing)
    write_text(_in_environment(_SWITCH_FILE), _SWITCH)
    return Changes(installed, switch=_in_environment(_SWITCH_FILE))


def undo() -> Changes:
    earlier, switch = _earlier_versions(), _in_environment(_SWITCH_FILE)
    enabled = switch.exists()
    switch.unlink(missing_ok=True)
    removed = tuple(package for package, version in earlier.items() if version is None and _version(package))
    if removed:
        _pip("uninstall", *removed)
    restored = _install({package: version for package, version in earlier.items() if version})
    _in_environment(_RECORD_FILE).unlink(missing_ok=True)
    return Changes(restored, removed, switch if enabled else None)
