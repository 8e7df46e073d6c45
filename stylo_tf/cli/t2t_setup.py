"""Install tensor2tensor into this environment and enable its stock t2t-* commands."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--undo", action="store_true", help="put the environment back as it was")


def run(arguments: argparse.Namespace) -> None:
    from stylo_tf.t2t.installation import set_up, undo, usr_dir

    changes = undo() if arguments.undo else set_up()
    if changes.removed:
        print(f"Uninstalled: {' '.join(changes.removed)}")
    if changes.installed:
        print(f"Installed, without their dependencies: {' '.join(changes.installed)}")
    if arguments.undo:
        print(f"Deleted {changes.switch}" if changes.switch else "The t2t-* commands were not enabled.")
        return
    print(f"Wrote {changes.switch}, which acts only on commands named t2t-*.")
    print(f"Give those commands: --t2t_usr_dir={usr_dir()} --problem=russian_brief_to_text")
    print("To take this back: stylo-tf t2t-setup --undo")
