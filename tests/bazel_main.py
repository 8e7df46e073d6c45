"""Runs pytest under Bazel, on the files that the target declares and not on an installed checkout."""

import os
import sys

import pytest

if __name__ == "__main__":
    sys.meta_path[:] = [finder for finder in sys.meta_path if not finder.__module__.startswith("__editable__")]
    # Python puts this file's real folder first, where `text` and `layers` would hide other modules.
    sys.path.pop(0)
    report = f"--junitxml={os.environ['XML_OUTPUT_FILE']}"
    sys.exit(pytest.main(["-q", "-m", "not slow", "-p", "no:cacheprovider", report, *sys.argv[1:]]))
