"""The words for each metric, and which ones a single wild fit can ruin."""

_RULES = {
    "training": "training error",
    "oracle": "new error itself",
    "aic": "AIC",
    "bic": "BIC",
    "sure": "Stein's estimate",
    "cv": "cross-validation",
    "validation": "validation",
}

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
    "test_points": "Test points",
    "folds": "Folds",
    "held_share": "Share of rows held out",
    "share_optimistic": "Share with training error below new error",
    "f_error_train": "Distance² to f, training inputs",
    "f_error_test": "Distance² to f, test inputs",
    "noise_square_train": "Mean ε², training points",
    "noise_square_test": "Mean ε², test points",
    "cross_train": "Covariance term, training points",
    "cross_test": "Covariance term, test points",
    "e_in": "New error at the training inputs",
    "optimism": "Optimism",
    "df_covariance": "Degrees of freedom by covariance",
    "e_test": "Test error",
    "test_miss": "Distance from test error to new error",
    "df_stein": "Degrees of freedom by finite differences",
    "stein_term": "Stein term",
    "sure": "Training error + 2σ²·df/n",
    "moved_at_point": "Share of the move followed at that point",
    "moved_overall": "Move of the whole fit, per unit",
    "r2": "R²",
    "log_likelihood": "Log-likelihood",
    "deviance": "Deviance",
    "parameters": "Parameters",
    "aic": "AIC",
    "bic": "BIC",
    "e_cv": "Cross-validation error",
    "e_new_folds": "New error of the folds' fits",
    "e_cv_lowest": "Lowest cross-validation error",
    "e_nested": "Nested cross-validation error",
    "e_new_nested": "New error of the folds' choices",
    "e_validation": "Validation error",
    "e_new_split": "New error without the held rows",
    "e_validation_lowest": "Lowest validation error",
    "e_new_split_chosen": "New error of the choice, not refitted",
    "l1_penalty": "Σ|θ|",
    "l2_penalty": "Σθ²",
    "nonzero": "Non-zero coefficients",
    "member_error": "Members' new error",
    "diversity": "Diversity",
    "member_variance": "Members' variance",
    "member_covariance": "Members' covariance",
    "variance_by_formula": "v/k + (k − 1)c/k",
    **{f"chosen_by_{rule}": f"Share chosen by {words}" for rule, words in _RULES.items()},
    **{f"e_new_by_{rule}": f"New error, chosen by {words}" for rule, words in _RULES.items()},
}

# These share the tail of the new error, and lose their intervals with it.
WITH_NEW_ERROR = ("e_new", "gap", "bias2", "variance", "bias2_plus_noise")

# Probes' metrics that hold an error away from the training inputs. Each gets its own tail check and median.
HEAVY_TAILED = frozenset(
    {
        *("e_test", "test_miss", "f_error_test", "cross_test", "moved_overall"),
        *("e_cv", "e_new_folds", "e_cv_lowest", "e_nested", "e_new_nested"),
        *("e_validation", "e_new_split", "e_validation_lowest", "e_new_split_chosen"),
        *("l1_penalty", "l2_penalty", "member_error", "diversity"),
        *(f"e_new_by_{rule}" for rule in _RULES),
    }
)

LABELS |= {f"{name}_median": f"{LABELS[name]} (median)" for name in sorted(HEAVY_TAILED)}
