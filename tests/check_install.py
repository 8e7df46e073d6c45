"""Installs the package into a new environment, from a wheel and then from a git URL, and runs both jobs with each.

python tests/check_install.py        (the git URL gives what is committed)
"""

import json
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, env=ENVIRONMENT, stdout=subprocess.PIPE, check=True).stdout.decode()


def build_wheel(pip, work):
    """From a copy, so that no earlier build's leftovers get in."""
    for name in run("git", "ls-files", "-coz", "--exclude-standard", cwd=CHECKOUT).split("\0")[:-1]:
        if (CHECKOUT / name).is_file():
            (work / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, work / "source" / name)
    run(*pip, "wheel", "--no-deps", "--wheel-dir", work, work / "source", cwd=work)
    shutil.rmtree(work / "source")
    return next(work.glob("stylo_tf-*.whl"))


def run_both_jobs(scripts, work):
    stylo, python = scripts / "stylo-tf", scripts / "python"
    assert Path(run(python, "-c", "import stylo_tf; print(stylo_tf.__file__)", cwd=work).strip()).is_relative_to(work)
    run(stylo, "train", "--quiet", "--corpus=known", "--model=model", "--architecture=pos_svm", cwd=work)
    answers = json.loads(run(stylo, "attribute", "--model=model", "--format=json", "--report=a.html", "new", cwd=work))
    assert [answer["author"] for answer in answers] == ["ann", "bob", "cy", "di"], answers
    post = Path(shutil.copy(CHECKOUT / "examples" / "post.txt", work))
    original, rewritten = post.read_text(encoding="utf-8"), run(stylo, "anonymize", "--quiet", post, cwd=work)
    assert rewritten.split() != original.split() and 0.7 < len(rewritten) / len(original) < 1.3, rewritten
    presets = "from stylo_tf.models.presets import PRESETS, load_preset; [*map(load_preset, PRESETS)]"
    run(python, "-c", f"import trainers.attributor; {presets}", cwd=work)


def main():
    write_corpus = runpy.run_path(str(CHECKOUT / "tests" / "attribution" / "conftest.py"))["write_corpus"]
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder).resolve()
        write_corpus(work / "known")
        write_corpus(work / "new", works=[7])
        venv.create(work / "venv")
        scripts = work / "venv" / ("Scripts" if os.name == "nt" else "bin")
        pip = sys.executable, "-m", "pip", "--quiet", "--python", scripts / "python"
        for source in (build_wheel(pip, work), f"git+{CHECKOUT.as_uri()}"):
            run(*pip, "install", "--no-compile", "--constraint", CHECKOUT / "constraints.txt", source, cwd=work)
            run_both_jobs(scripts, work)
            run(*pip, "uninstall", "--yes", "stylo-tf", cwd=work)
            print(f"Both jobs run when installed from {source}", flush=True)


if __name__ == "__main__":
    main()
