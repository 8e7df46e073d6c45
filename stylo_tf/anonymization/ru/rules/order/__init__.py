"""Moves words and phrases inside their clause. What ends a clause is its news, and stays."""
