"""Statements checked against the tables."""
