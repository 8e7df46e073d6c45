"""Run by test_t2t.py where t2t is enabled: `inside_t2t.py USR_DIR DATA_DIR OUTPUT_DIR BATCH.npz RESULT.npz`."""

import importlib
import sys

import numpy as np


def model_in(mode, hparams_set, overrides=""):
    hparams = trainer_lib.create_hparams(hparams_set, overrides, data_dir, "russian_brief_to_text")
    return registry.model("universal_transformer")(hparams, mode)


def features():
    return {name: tf.constant(ids[:, :, None, None], tf.int32) for name, ids in np.load(batch_file).items()}


def logits():
    with tf.Graph().as_default(), tf.Session() as session:
        found, _ = model_in(tf.estimator.ModeKeys.EVAL, "stylo_ut_test")(features())
        tf.train.Saver().restore(session, tf.train.latest_checkpoint(output_dir))
        return session.run(found)[:, :, 0, 0]


def losses_under_xla():
    """The TPU set's whole training step, compiled as one XLA computation."""

    def step():
        model = model_in(tf.estimator.ModeKeys.TRAIN, "stylo_ut_tpu", "hidden_size=24,filter_size=32,act_max_steps=2")
        loss = sum(model(features())[1].values())
        with tf.control_dependencies([model.optimize(loss, use_tpu=False)]):
            return tf.identity(loss)

    with tf.Graph().as_default(), tf.Session() as session:
        tf.get_variable_scope().set_use_resource(True)
        tf.train.get_or_create_global_step()
        (loss,) = tf.xla.experimental.compile(step)
        session.run(tf.global_variables_initializer())
        return [session.run(loss) for _ in range(30)]


if __name__ == "__main__":
    usr_dir, data_dir, output_dir, batch_file, result_file = sys.argv[1:]
    importlib.import_module("stylo_tf.t2t.hook")
    importlib.import_module("tensor2tensor")
    import tensorflow.compat.v1 as tf
    from tensor2tensor.utils import contrib, registry, trainer_lib
    from tensor2tensor.utils.usr_dir import import_usr_dir

    import_usr_dir(usr_dir)
    importlib.reload(sys.modules["t2t_problems"])
    # Only a configuration is made: nothing connects to this master.
    config = trainer_lib.create_run_config("universal_transformer", "a master", use_tpu=True, cloud_tpu_name="")
    resolver = contrib.cluster_resolver().TPUClusterResolver.__name__
    np.savez(result_file, logits=logits(), losses=losses_under_xla(), master=config.master, resolver=resolver)
