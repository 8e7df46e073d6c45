"""Trades participles and gerunds for finite verbs, and back."""
