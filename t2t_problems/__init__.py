"""The `--t2t_usr_dir`: the problem `russian_brief_to_text` and the hparams sets `stylo_ut_{test,base,tune,tpu}`."""

import sys

# Only a process that tensor2tensor runs in has anything to register, and no other should load TensorFlow.
if "tensor2tensor" in sys.modules:
    from tensor2tensor.utils import registry

    from . import hparams_sets, problem

    # This folder may be imported twice, under two names, and the registry refuses a name that it has.
    if "russian_brief_to_text" not in registry.list_base_problems():
        registry.register_problem(problem.RussianBriefToText)
        for use in ("test", "base", "tune", "tpu"):
            registry.register_hparams(getattr(hparams_sets, f"stylo_ut_{use}"))
