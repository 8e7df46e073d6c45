"""Gathers a text's findings from every source."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from stylo_tf.anonymization.engine.wording import Wording
from stylo_tf.anonymization.findings.finding import Finding, make_finding, worst_first
from stylo_tf.anonymization.findings.references import Commonness
from stylo_tf.anonymization.findings.ties import TieFinder
from stylo_tf.anonymization.ru.giveaways.facts import find_facts
from stylo_tf.anonymization.ru.giveaways.habits import find_errors, find_habits
from stylo_tf.anonymization.ru.giveaways.statements import find_statements
from stylo_tf.anonymization.ru.syntax.parser import ParsedText
from stylo_tf.text.tokens import split_forms
from stylo_tf.text.typography import is_word

# Rates a word. A place or a body that everybody speaks of tells nothing, and a rare one tells in full.
_FAMOUS, _OBSCURE = 1e-4, 3e-6
# «ЖКХ» and «МФЦ» name no one body.
_OF_ABBREVIATION = 0.85


@dataclass(frozen=True, eq=False)
class Finder:
    commonness: Commonness
    ties: TieFinder | None

    def _obscurity(self, name: str, parsed: ParsedText) -> float:
        forms = filter(is_word, split_forms(name.lower()))
        rate = min((self.commonness.of_lemma(parsed.readings(form)[0].lemma, form) for form in forms), default=_FAMOUS)
        return min(math.log(_FAMOUS / rate) / math.log(_FAMOUS / _OBSCURE), 1.0)

    def disclosures(self, parsed: ParsedText, say: Wording) -> list[Finding]:
        """Facts, and what the writer says of themselves."""
        clues = []
        for clue in find_facts(parsed):
            name = parsed.text[clue.start : clue.end]
            if clue.kind not in ("place", "organization"):
                clues.append(clue)
            elif (obscurity := self._obscurity(name, parsed)) > (_OF_ABBREVIATION if name.isupper() else 0):
                clues.append(clue._replace(strength=(1 + obscurity) / 2))
        statements = list(find_statements(parsed))
        # The first gendered form tells all that the others do, so they are not to crowd out other findings.
        later = set([clue for clue in statements if clue.kind == "gender"][1:])
        clues += (clue._replace(strength=0.5) if clue in later else clue for clue in statements)
        return [make_finding(parsed.text, clue, say) for clue in clues]

    def complete(self, parsed: ParsedText, disclosures: Iterable[Finding], say: Wording) -> tuple[Finding, ...]:
        """With errors, habits and ties, worst first."""
        errors = list(find_errors(parsed))
        habits = (*errors, *find_habits(parsed, self.commonness.of_form))
        findings = [*disclosures, *(make_finding(parsed.text, clue, say) for clue in habits)]
        findings += self.ties.find(parsed, errors, say) if self.ties else ()
        return worst_first(parsed.text, findings, lambda form: parsed.readings(form)[0].lemma)
