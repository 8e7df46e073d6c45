"""Sentences a CPU second against t2t-decoder, on the same weights. Run it after `stylo-tf t2t-setup`.

t2t-decoder's start-up is excluded by subtracting a run on one word.
"""

import argparse
import os
import subprocess
import sysconfig
import tempfile
import time
from pathlib import Path

from benchmarks.rewriter.sentences import held_out
from stylo_tf.briefs.plain import model_words, plain_brief
from stylo_tf.models.rewriter import Network, beam_search, greedy, load_rewriter, write_t2t_checkpoint
from stylo_tf.t2t.installation import usr_dir


def _t2t_decode(folder: Path, briefs: list[str], width: int) -> tuple[list[str], float]:
    (folder / "in.txt").write_text("\n".join(briefs) + "\n", encoding="utf-8")
    command = [
        str(Path(sysconfig.get_path("scripts")) / "t2t-decoder"),
        *(f"--t2t_usr_dir={usr_dir()}", "--problem=russian_brief_to_text", "--data_dir=.", "--output_dir=."),
        *("--model=universal_transformer", "--hparams_set=stylo_ut_base", "--cloud_tpu_name="),
        *("--decode_from_file=in.txt", "--decode_to_file=out.txt"),
        f"--decode_hparams=beam_size={width},alpha=0.6,extra_length=10",
    ]
    before = os.times()
    subprocess.run(command, cwd=folder, env=os.environ | {"NO_GCE_CHECK": "true"}, capture_output=True, check=True)
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return (folder / "out.txt").read_text(encoding="utf-8").splitlines(), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds ru-bench/ and ru-grammar/")
    parser.add_argument("--sentences", type=int, default=32)
    parser.add_argument("--beam", type=int, default=1, help="1 decodes greedily; t2t takes many minutes for more")
    arguments = parser.parse_args()
    briefs = [brief for half in held_out(arguments.data, arguments.sentences).values() for brief in half]
    rewriter = load_rewriter()
    network, width = Network(rewriter), arguments.beam
    with tempfile.TemporaryDirectory() as folder:
        write_t2t_checkpoint(rewriter, folder)
        _, start_up = _t2t_decode(Path(folder), ["да"], width)
        theirs, their_seconds = _t2t_decode(Path(folder), briefs, width)

    started = time.process_time()
    inputs = [network.vocabulary.inputs(plain_brief(model_words(brief))) for brief in briefs]
    best = (
        greedy(network, inputs, 10) if width == 1 else [top for top, *_ in beam_search(network, inputs, width, 0.6, 10)]
    )
    ours = [" ".join(network.vocabulary.words(one.pieces)) for one in best]
    our_speed, their_speed = len(briefs) / (time.process_time() - started), len(briefs) / (their_seconds - start_up)
    print(
        f"{our_speed:.1f} sentences a second against {their_speed:.2f}: {our_speed / their_speed:.1f} times; ", end=""
    )
    print(f"{sum(a == b for a, b in zip(ours, theirs, strict=True))} of {len(briefs)} outputs equal")


if __name__ == "__main__":
    main()
