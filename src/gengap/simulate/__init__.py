"""Fitting blocks of replicates, and recording what each block measured."""
