"""The `stylo-tf` command: one thin module for each subcommand."""
