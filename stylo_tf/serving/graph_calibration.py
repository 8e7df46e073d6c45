"""`Calibration` in core TensorFlow ops, for one text."""

from typing import NamedTuple

import numpy as np
import tensorflow as tf

from stylo_tf.attribution.calibration import (
    DOUBT_AT_THE_THRESHOLD,
    FURTHER_SLOPE,
    LEAST_AGREEMENT,
    LEAST_PROBABILITY,
    NEARNESS_RANGE,
    ODDNESS_SLOPE,
    SUBJECT_SLOPE,
    Calibration,
    Verdict,
)
from stylo_tf.serving.graph_tables import by_length

_ZERO = np.float64(0)


class GraphMeasures(NamedTuple):
    """A row of `Measures`."""

    scores: tf.Tensor
    words: tf.Tensor
    nearness: tf.Tensor
    distance: tf.Tensor


class Judgement(NamedTuple):
    winner: tf.Tensor
    probabilities: tf.Tensor
    verdict: tf.Tensor


def _oddness(calibration: Calibration, measures: GraphMeasures) -> tf.Tensor:
    if not calibration.usual_distances:
        return tf.constant(_ZERO)
    mean, deviation = tf.unstack(by_length(calibration.lengths, calibration.usual_distances, measures.words), 2)
    return tf.maximum(tf.math.log(tf.maximum(measures.distance, 1e-6)) - mean, 0) / deviation


def _log_subject_discount(calibration: Calibration, measures: GraphMeasures) -> tf.Tensor:
    if not calibration.usual_nearness:
        return tf.constant(_ZERO)
    usual = by_length(calibration.lengths, calibration.usual_nearness, measures.words)
    found, usual = (tf.sqrt(tf.clip_by_value(each, *NEARNESS_RANGE)) for each in (measures.nearness, usual))
    return SUBJECT_SLOPE * tf.minimum(found - usual, 0)


def _member_logits(calibration: Calibration, measures: GraphMeasures, oddness: tf.Tensor) -> tf.Tensor:
    for_manner = -ODDNESS_SLOPE * oddness - FURTHER_SLOPE * tf.maximum(oddness - 1, 0)
    discounts = tf.exp(
        tf.where(calibration.topic_blind, _ZERO, _log_subject_discount(calibration, measures)) + for_manner
    )
    weights = by_length(calibration.lengths, calibration.weights, measures.words) * discounts
    scores = measures.scores - np.array(calibration.offsets)
    return (scores - tf.reduce_mean(scores, axis=1, keepdims=True)) * weights[:, None]


def _members_object(calibration: Calibration, by_member: tf.Tensor, winner: tf.Tensor) -> tf.Tensor:
    """Whether the topic-blind ones prefer another author, or too few of all prefer this one."""
    blind = np.array(calibration.topic_blind) | (not any(calibration.topic_blind))
    blind_winner = tf.argmax(tf.reduce_sum(by_member * blind[:, None].astype(np.float64), axis=0), 0, tf.int32)
    agreeing = tf.where(tf.argmax(by_member, 1, tf.int32) == winner, np.array(calibration.votes), _ZERO)
    return (blind_winner != winner) | (tf.reduce_sum(agreeing) < LEAST_AGREEMENT)


def judge(calibration: Calibration, measures: GraphMeasures) -> Judgement:
    oddness = _oddness(calibration, measures)
    by_member = _member_logits(calibration, measures, oddness)
    logits = tf.reduce_sum(by_member, axis=0)
    best, found = tf.math.top_k(logits, 2), tf.nn.softmax(logits)
    winner, highest, even = best.indices[0], tf.reduce_max(found), 1 / len(calibration.pulls)
    threshold = by_length(calibration.lengths, calibration.thresholds, measures.words)
    lead = (best.values[0] - best.values[1] / 2) / threshold / tf.gather(np.array(calibration.pulls), winner)
    refused = (oddness > calibration.most_oddness) | (lead < 1) | (highest < LEAST_PROBABILITY)
    refused |= _members_object(calibration, by_member, winner)

    fall = tf.maximum(tf.where(refused, _ZERO, lead), 1) ** (1 / (1 + oddness))
    ceiling = tf.minimum(1 - DOUBT_AT_THE_THRESHOLD / fall, tf.gather(calibration.ceilings, winner))
    kept = tf.minimum((ceiling - even) / tf.maximum(highest - even, 1e-12), 1)
    verdict = tf.where(refused, Verdict.NONE_OF_THESE.value, Verdict.ATTRIBUTED.value)
    return Judgement(
        winner=winner,
        probabilities=even + (found - even) * kept,
        verdict=tf.where(measures.words < calibration.fewest_words, Verdict.TOO_SHORT.value, verdict),
    )
