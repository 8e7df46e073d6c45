package(default_visibility = ["//visibility:public"])

py_library(
    name = "base",
    srcs = glob(["stylo_tf/*.py"]),
    data = glob(["stylo_tf/data/messages/*"]),
    imports = ["."],
)

# Each part of the package, with the parts that it imports and the data that it reads.
[
    py_library(
        name = name,
        srcs = glob(["stylo_tf/%s/**/*.py" % name]),
        data = glob(data),
        deps = deps,
    )
    for name, deps, data in [
        ("text", [":base"], []),
        ("corpus", [":text"], []),
        ("layers", [":base"], []),
        ("models", [":corpus", ":layers"], ["stylo_tf/data/presets/**", "stylo_tf/data/rewriter/**"]),
        ("attribution", [":models"], ["stylo_tf/data/federalist/*"]),
        ("briefs", [":models"], ["stylo_tf/data/briefs/*"]),
        ("exploration", [":attribution"], []),
        ("anonymization", [":attribution", ":briefs"], ["stylo_tf/data/ru/**", "stylo_tf/data/wording/*"]),
        ("reports", [":anonymization", ":exploration"], ["stylo_tf/reports/templates/**"]),
        ("serving", [":attribution", ":briefs"], []),
        ("hub", [":serving"], []),
        ("editor", [":reports"], []),
        ("pipeline", [":serving"], []),
        ("t2t", [":base"], []),
        ("cli", [":editor", ":hub", ":pipeline", ":reports", ":t2t"], []),
    ]
]

py_library(
    name = "problems",
    srcs = glob(["t2t_problems/*.py"]),
    deps = [":briefs"],
)

py_binary(
    name = "stylo-tf",
    srcs = ["stylo_tf/__main__.py"],
    main = "stylo_tf/__main__.py",
    deps = [":cli"],
)

[
    py_binary(
        name = "train_" + name,
        srcs = glob(["trainers/*.py"]),
        main = "trainers/%s.py" % name,
        deps = [":cli"],
    )
    for name in ["attributor", "rewriter"]
]

filegroup(
    name = "test_files",
    srcs = ["CHANGELOG.md", "LICENSE", "README.md", "README.ru.md", "requirements-writer.txt"] + glob(["docs/**"]) + ["pyproject.toml"] + glob(["examples/*", "benchmarks/**", "trainers/*.py"]),
)
