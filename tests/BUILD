FILES = glob(["**/*.py"])

# A target for each folder of tests. Those marked slow are left to `make test-full`.
[
    py_test(
        name = folder + "_test",
        timeout = "long",
        srcs = FILES,
        args = ["tests/" + folder],
        data = ["//:test_files"] + glob([folder + "/model_v*/*", folder + "/**/*.txt", "stored/v*/**"]),
        main = "bazel_main.py",
        deps = ["//:cli", "//:problems"],
    )
    for folder in {path.split("/")[0]: None for path in glob(["*/test_*.py"])}
]

py_test(
    name = "base_test",
    srcs = FILES,
    args = ["tests/" + path for path in glob(["test_*.py"])],
    data = ["//:test_files"],
    main = "bazel_main.py",
    deps = ["//:cli"],
)
