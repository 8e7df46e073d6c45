"""`make demo`: both jobs, through the same commands that you would type."""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FEDERALIST = Path("stylo_tf/data/federalist")
POST, DRAFT = Path("examples/post.txt"), Path("examples/post-draft.txt")

YOUR_TURN = """\
source .venv/bin/activate
stylo-tf train --corpus=my-corpus --model=my-model        # my-corpus/<author>/<work>.txt
stylo-tf attribute --model=my-model questioned.txt --report=evidence.html
stylo-tf anonymize my-post.txt --own=my-other-texts --output=rewritten.txt --llm=http://127.0.0.1:11434/v1"""


def heading(text: str) -> None:
    print(f"\n== {text}\n", flush=True)


def stylo_tf(*arguments: object) -> None:
    words = list(map(str, arguments))
    print(f"$ stylo-tf {shlex.join(words)}", flush=True)
    subprocess.run([sys.executable, "-m", "stylo_tf", *words], cwd=ROOT, check=True)


def main() -> None:
    heading("Who wrote the twelve disputed Federalist Papers? The model sees tags and function words only.")
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "federalist"
        stylo_tf("train", f"--corpus={FEDERALIST / 'known.masked.gz'}", f"--model={model}")
        stylo_tf("attribute", f"--model={model}", "--closed_set", FEDERALIST / "disputed.masked.gz")
    heading("A model-written Russian post")
    print((ROOT / POST).read_text(encoding="utf-8"))
    heading("The same post, anonymized with a model-written draft, which is checked against it")
    stylo_tf("anonymize", POST, f"--draft={DRAFT}")
    heading("With your own files")
    print(YOUR_TURN)


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    main()
