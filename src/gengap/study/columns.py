"""The columns that every summary table has."""

LEADING = ("cell", "learner", "n_train")  # the swept names follow these
COUNTS = ("loss", "replicates", "failed", "engine")
METRICS = ("e_train", "e_new", "gap", "bias2", "variance", "noise", "bias2_plus_noise")
TRAILING = ("e_new_median", "e_new_q05", "e_new_q95", "tail_k", "reliable", "note")


def with_intervals(*metrics: str) -> list[str]:
    return [metric + suffix for metric in metrics for suffix in ("", "_se", "_low", "_high")]


FIXED_COLUMNS = (*LEADING, *COUNTS, *with_intervals(*METRICS), *TRAILING)
PAIRED_COLUMNS = (
    "cell",
    "against",
    "replicates",
    *with_intervals("difference"),
    "difference_median",
    *with_intervals("share_worse"),
    "reliable",
)
