"""Runs the stock tensor2tensor commands on today's TensorFlow. Nothing here is loaded until a user opts in."""
