"""Blocks reduced to tables, with standard errors."""
