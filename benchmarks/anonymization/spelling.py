"""How many planted errors levelling corrects, and how many words of edited prose it takes for errors."""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from stylo_tf.anonymization import Anonymizer
from stylo_tf.reports.tables import text_table

POSTS = Path(__file__).with_name("planted_errors.jsonl")
_PLANTED = re.compile(r"\{\{(.*?)\|(.*?)\}\}")
_TOKEN = re.compile(r"\w+(?:-\w+)*|,")
_CORRECTIONS = ("spelling", "grammar", "comma")


def _tokens(text: str) -> list[re.Match[str]]:
    """Words and commas. Case, ё and other marks are levelled whether or not they are errors."""
    return list(_TOKEN.finditer(text.lower().replace("ё", "е")))


def outcomes(marked: str, result: str) -> Iterator[tuple[str, bool]]:
    """For each `{{wrong|right}}`, its kind, and whether the result agrees there with the right text."""
    right = _tokens(_PLANTED.sub(r"\2", marked))
    matcher = SequenceMatcher(None, [token[0] for token in right], [token[0] for token in _tokens(result)], False)
    blocks = matcher.get_matching_blocks()
    agreed = {start + step: other + step for start, other, size in blocks for step in range(size)}
    for error in _PLANTED.finditer(marked):
        start = len(_PLANTED.sub(r"\2", marked[: error.start()]))
        end = start + len(error[2])
        inside = [at for at, token in enumerate(right) if token.start() < end and token.end() > start]
        if len(_tokens(error[1])) > len(_tokens(error[2])):
            # Something had to go, so the neighbours must now meet.
            first = sum(token.end() <= start for token in right)
            inside = list(range(max(first - 1, 0), min(first + len(inside) + 1, len(right))))
        corrected = all(at in agreed for at in inside) and len({agreed[at] - at for at in inside}) == 1
        yield "commas" if error[1].replace(",", "") == error[2].replace(",", "") else "words", corrected


def planted_errors(anonymizer: Anonymizer, posts: Path) -> str:
    counts: Counter[tuple[str, bool]] = Counter()
    for line in posts.read_text(encoding="utf-8").splitlines():
        marked = json.loads(line)["marked"]
        result = anonymizer.prepare(_PLANTED.sub(r"\1", marked)).revise(strength="light").text
        for kind, corrected in outcomes(marked, result):
            counts.update([(kind, corrected), ("all", corrected)])
    totals = {kind: counts[kind, True] + counts[kind, False] for kind in ("words", "commas", "all")}
    rows = [[kind, total, f"{100 * counts[kind, True] / total:.1f}"] for kind, total in totals.items() if total]
    return text_table(["planted errors", "count", "corrected, %"], rows)


def edited_prose(data: Path, files: slice) -> dict[str, list[str]]:
    news = sorted((data / "ru-modern" / "wikinews").glob("*.txt"))[files]
    treebanks = [path.read_text(encoding="utf-8") for path in sorted((data / "ru-grammar" / "ud_gsd").glob("*.conllu"))]
    return {
        "wikinews": [path.read_text(encoding="utf-8") for path in news],
        "UD GSD": ["\n\n".join(re.findall("^# text = (.*)", treebank, re.MULTILINE)) for treebank in treebanks],
    }


def changed_words(anonymizer: Anonymizer, corpora: dict[str, list[str]], show: bool) -> str:
    """An upper bound on what is spoiled, since edited prose has real errors too."""
    rows = []
    for name, texts in corpora.items():
        words, found = 0, Counter[str]()
        for text in texts:
            plan = anonymizer.prepare(text)
            words += plan.parsed.tokens.word_count()
            for change in plan.revise(strength="light").changes:
                if change.family in _CORRECTIONS:
                    found[change.family] += 1
                    if show:
                        before, after = text[max(change.start - 40, 0) : change.start], text[change.end :][:40]
                        print(repr(f"{before}[{change.before}→{change.after}]{after}"))
        rows.append([name, words, *(found[family] for family in _CORRECTIONS), f"{2000 * found.total() / words:.2f}"])
    return text_table(["edited prose", "words", *_CORRECTIONS, "in 2,000 words"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="holds ru-modern/ and ru-grammar/; without it only posts are scored")
    parser.add_argument("--posts", type=Path, default=POSTS, help='lines of {"marked": "… {{wrong|right}} …"}')
    parser.add_argument("--news", type=int, nargs=2, default=(500, 700), help="the range of Wikinews files to read")
    parser.add_argument("--show", action="store_true", help="print each change to edited prose")
    arguments = parser.parse_args()
    anonymizer = Anonymizer()
    print(planted_errors(anonymizer, arguments.posts))
    if arguments.data:
        print(changed_words(anonymizer, edited_prose(arguments.data, slice(*arguments.news)), arguments.show))


if __name__ == "__main__":
    main()
