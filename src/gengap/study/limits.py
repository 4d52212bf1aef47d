"""The largest study that gengap accepts. Anything larger is refused before work starts."""

FILE_BYTES = 1_000_000
YAML_VALUES = 200_000  # once every alias is expanded
YAML_DEPTH = 40
FORMULA_LENGTH = 10_000
FORMULA_DEPTH = 300
CELLS = 100_000
REPLICATES = 100_000_000
INPUTS = 10_000
ROWS = 10_000_000  # n_train or n_test
SIMULATED_VALUES = 10_000_000  # rows × inputs in one simulated set
