"""Flags that several subcommands share."""

import argparse


def add_output_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json", "csv"), default="text", help="default: text")
    parser.add_argument("--report", metavar="FILE.html", help="also write one offline HTML page")


def seed(value: str) -> int:
    """An argparse type."""
    if not 0 <= int(value) < 2**32:
        raise argparse.ArgumentTypeError(f"{value} is not between 0 and {2**32 - 1}")
    return int(value)
