"""Engines turn a batch of training sets and a sweep into predictions."""
