"""The result of `verify`: of one case, or of several."""

from collections import defaultdict
from dataclasses import fields

from stylo_tf.attribution.verification.results import Verification, Verifications
from stylo_tf.reports.pages import figure_page
from stylo_tf.reports.tables import Table, json_text, paragraphs, warning_lines

Results = Verification | Verifications

_METHOD_NAMES = {"margin": "N-gram margin", "grammar": "Grammar (LambdaG)", "impostors": "Impostors"}
_PRIORS = {"1 in 1,000": 0.001, "1 in 100": 0.01, "1 in 10": 0.1, "1 in 4": 0.25, "1 in 2": 0.5, "9 in 10": 0.9}
_MOST_CASES_DRAWN = 30
_CAVEAT = "This is no probability of authorship, and holds only if the reference matches the case in genre and period."


def _cases(results: Results) -> tuple[Verification, ...]:
    return (results,) if isinstance(results, Verification) else results


def _signed(ratio: float) -> str:
    return f"{ratio:+z.2f}"


def _interval(case: Verification) -> str:
    return " to ".join(map(_signed, case.interval))


def _finding(case: Verification) -> str:
    ratio = case.log_likelihood_ratio
    sides = ["the known author wrote it", "somebody like the reference authors did"][:: 1 if ratio >= 0 else -1]
    times, most = (f"{float(f'{10**value:.2g}'):,g}" for value in (abs(ratio), case.limit))
    likeness = "about as probable" if times == "1" else f"{times} times as probable"
    return (
        f"Log likelihood ratio {_signed(ratio)} (base 10; 95% interval {_interval(case)}): this degree of likeness is "
        f"{likeness} if {sides[0]} as if {sides[1]}. These trials can vouch for at most {most} to 1."
    )


def _validation(case: Verification) -> str:
    same = sum(trial.same for trial in case.trials)
    return (
        f"On {same:,} same-author and {len(case.trials) - same:,} different-author trials among {case.trial_authors} "
        f"authors, of {case.probe_words:,} words against {case.profile_words:,}: Cllr {case.cllr:.2f} (0 is perfect, "
        f"1 is useless), Cllr-min {case.cllr_min:.2f}, equal error rate {_error_rate(case)}."
    )


def _error_rate(case: Verification) -> str:
    same = sum(trial.same for trial in case.trials)
    return f"{case.equal_error_rate:.0%}" if case.equal_error_rate * same >= 1 else f"under 1 in {same:,}"


def _method_table(case: Verification) -> Table:
    rows = [
        (_METHOD_NAMES[method.name], f"{method.score:z.3f}", _signed(method.log_likelihood_ratio), f"{method.cllr:.2f}")
        for method in case.methods
    ]
    fused = ("Fused", f"{case.score:z.3f}", _signed(case.calibrated_ratio), f"{case.cllr:.2f}")
    return Table(("Method", "Raw score", "Log ratio", "Cllr"), [*rows, fused])


def _posterior_table(case: Verification) -> Table:
    def shown(prior: float, ratio: float) -> str:
        favour = prior * 10**ratio
        share = favour / (favour + 1 - prior)
        return "<0.1%" if share < 0.001 else ">99%" if share > 0.99 else f"{100 * share:.2g}%"

    rows = [
        (name, shown(prior, case.log_likelihood_ratio), " to ".join(shown(prior, end) for end in case.interval))
        for name, prior in _PRIORS.items()
    ]
    return Table(("Before this evidence", "After it", "95% interval"), rows)


def _overview(cases: Verifications) -> Table:
    several = len({case.known for case in cases}) > 1
    rows = [
        (
            f"{case.file} by {case.known}?" if several else case.file,
            f"{case.words:,}",
            f"{case.score:z.2f}",
            _signed(case.log_likelihood_ratio),
            _interval(case),
            case.label,
        )
        for case in cases
    ]
    return Table(("Case", "Words", "Score", "Log ratio", "95% interval", "Finding"), rows)


def as_text(results: Results) -> str:
    if isinstance(results, Verification):
        return paragraphs(
            f"{results.file}: {results.label}",
            _finding(results),
            _method_table(results).text(),
            f"{_validation(results)}\n{_CAVEAT}",
            warning_lines(results.warnings),
        )
    files = defaultdict(list)
    for case in results:
        for warning in case.warnings:
            files[warning].append(case.file)
    shared = [warning for warning, named in files.items() if len(named) == len(results)]
    single = [f"{', '.join(named)}: {warning}" for warning, named in files.items() if warning not in shared]
    trials = "\n".join([*dict.fromkeys(map(_validation, results)), _CAVEAT])
    return paragraphs(_overview(results).text(), trials, warning_lines([*shared, *single]))


def as_json(results: Results) -> str:
    """Without the trials, which are a table of their own."""
    names = [field.name for field in fields(Verification) if field.name != "trials"]
    records = [{name: getattr(case, name) for name in names} for case in _cases(results)]
    return json_text(records[0] if isinstance(results, Verification) else records)


def result_table(results: Results) -> Table:
    first = ("file", "words", "log_likelihood_ratio", "label", "limit", "impostor_wins", "cllr", "equal_error_rate")
    last = ("known", "score", "calibrated_ratio", "cllr_min")
    rows = [
        [
            *(getattr(case, name) for name in first),
            " ".join(case.warnings),
            *case.interval,
            *(getattr(case, name) for name in last),
            *(method.score for method in case.methods),
        ]
        for case in _cases(results)
    ]
    return Table((*first, "warnings", "interval_low", "interval_high", *last, *_METHOD_NAMES), rows)


def _trial_table(cases: tuple[Verification, ...]) -> Table:
    """Cases of like lengths share their trials, which are listed once."""
    rows = [
        (
            "same" if trial.same else "different",
            trial.log_likelihood_ratio,
            trial.score,
            *trial.scores,
            trial.questioned_author,
            "; ".join(trial.questioned_files),
            trial.known_author,
            "; ".join(trial.known_files),
            case.probe_words,
            case.profile_words,
        )
        for case in {case.trials: case for case in cases}.values()
        for trial in case.trials
    ]
    sides = ("questioned_author", "questioned_files", "known_author", "known_files", "questioned_words", "known_words")
    return Table(("authors", "log_likelihood_ratio", "score", *_METHOD_NAMES, *sides), rows)


def tables(results: Results) -> dict[str, Table]:
    cases, columns = _cases(results), ("pattern", "weight", "questioned_rate", "known_rate", "reference_rate")
    features = [
        (case.file, case.known, *(getattr(feature, name) for name in columns))
        for case in cases
        for feature in case.features
    ]
    return {
        "verification": result_table(results),
        "trials": _trial_table(cases),
        "features": Table(("file", "known", *columns), features),
    }


def _suffixes(results: Results) -> list[str]:
    return [""] if isinstance(results, Verification) else [f"-{number}" for number in range(1, len(results) + 1)]


def figures(results: Results) -> dict[str, str]:
    from stylo_tf.reports.verification.figures import score_plot, tippett_plot

    cases = list(zip(_cases(results), _suffixes(results), strict=True))[:_MOST_CASES_DRAWN]
    plots = {"tippett": tippett_plot, "scores": score_plot}
    return {name + suffix: plot(case) for case, suffix in cases for name, plot in plots.items()}


def as_html(results: Results, drawn: dict[str, str]) -> str:
    cases = _cases(results)
    return figure_page(
        "verification.html",
        "The same author?",
        drawn,
        cases=list(zip(cases, _suffixes(results), strict=True)),
        overview=None if isinstance(results, Verification) else _overview(results),
        sources=list(dict.fromkeys(source for case in cases for source in case.sources)),
        finding=_finding,
        validation=_validation,
        method_table=_method_table,
        posterior_table=_posterior_table,
        caveat=_CAVEAT,
    )
