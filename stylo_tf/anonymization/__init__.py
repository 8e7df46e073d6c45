"""Rewrites Russian text so that attribution fails and the meaning stays."""

from typing import TYPE_CHECKING

from stylo_tf.lazy import lazy_exports

if TYPE_CHECKING:
    from stylo_tf.anonymization.anonymizer import Anonymizer as Anonymizer
    from stylo_tf.anonymization.anonymizer import Rewrite as Rewrite
    from stylo_tf.anonymization.anonymizer import anonymize as anonymize
    from stylo_tf.anonymization.anonymizer import audit as audit
    from stylo_tf.anonymization.backgrounds import build_background as build_background
    from stylo_tf.anonymization.drafts.given import GivenDraft as GivenDraft
    from stylo_tf.anonymization.drafts.records import ParagraphRecord as ParagraphRecord
    from stylo_tf.anonymization.drafts.retelling import ModelDrafts as ModelDrafts
    from stylo_tf.anonymization.drafts.server import LocalModel as LocalModel
    from stylo_tf.anonymization.drafts.sources import DraftSource as DraftSource
    from stylo_tf.anonymization.engine.changes import Change as Change
    from stylo_tf.anonymization.engine.changes import apply_changes as apply_changes
    from stylo_tf.anonymization.engine.statistics.fcbf import FastCorrelationFilter as FastCorrelationFilter
    from stylo_tf.anonymization.findings.finding import Finding as Finding
    from stylo_tf.anonymization.profiling import Profile as Profile
    from stylo_tf.anonymization.profiling import profile as profile
    from stylo_tf.anonymization.review.audit import Audit as Audit
    from stylo_tf.anonymization.review.verdict import Verdict as Verdict

_HOMES = {
    "Anonymizer": ".anonymizer",
    "Audit": ".review.audit",
    "Change": ".engine.changes",
    "FastCorrelationFilter": ".engine.statistics.fcbf",
    "Finding": ".findings.finding",
    "DraftSource": ".drafts.sources",
    "GivenDraft": ".drafts.given",
    "LocalModel": ".drafts.server",
    "ModelDrafts": ".drafts.retelling",
    "ParagraphRecord": ".drafts.records",
    "Profile": ".profiling",
    "Rewrite": ".anonymizer",
    "Verdict": ".review.verdict",
    "anonymize": ".anonymizer",
    "apply_changes": ".engine.changes",
    "audit": ".anonymizer",
    "build_background": ".backgrounds",
    "profile": ".profiling",
}
__all__ = list(_HOMES)
__getattr__, __dir__ = lazy_exports(__name__, _HOMES)
