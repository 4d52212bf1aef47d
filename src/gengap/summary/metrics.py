"""The words for each metric, and which ones a single wild fit can ruin."""

LABELS = {
    "learner": "Learner",
    "n_train": "Training rows",
    "e_train": "Training error",
    "e_new": "New error",
    "gap": "Gap",
    "bias2": "Bias²",
    "variance": "Variance",
    "noise": "Noise",
    "bias2_plus_noise": "Bias² + noise",
    "e_new_median": "Median new error",
    "e_new_q05": "New error, 5% quantile",
    "e_new_q95": "New error, 95% quantile",
    "tail_k": "Tail index k̂",
    "main_bias": "Error of the majority vote",
    "net_variance": "Net variance",
    "worst_point_share": "Share of test error at the worst point",
    "difference": "Difference in new error",
    "difference_median": "Median difference in new error",
    "share_worse": "Share of training sets with higher new error",
}

# These share the tail of the new error, and lose their intervals with it.
WITH_NEW_ERROR = ("e_new", "gap", "bias2", "variance", "bias2_plus_noise")

# Probes' metrics that hold an error away from the training inputs. Each gets its own tail check and median.
HEAVY_TAILED: frozenset[str] = frozenset()
