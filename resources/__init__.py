"""Shipped styles, scorer weights, word lists and the model-written corpus."""
