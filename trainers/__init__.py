"""Trainers with absl flags."""
