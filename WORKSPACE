workspace(name = "stylo_tf_workspace")

# Bazel 6 downloads these two even for Python. The stand-ins forward to its native rules, so a build needs no network.
local_repository(
    name = "rules_cc",
    path = "bazel/offline/rules_cc",
)

local_repository(
    name = "rules_java",
    path = "bazel/offline/rules_java",
)
