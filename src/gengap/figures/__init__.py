"""Figures of a study's tables. Nothing here fits or estimates.

Each kind (`along`, `curves`, `regions`, `spread`, `heatmap`) takes a `view` of the `cells` and describes it
as a scene of `marks`, whose axes get their ranges from `scales`. `still` draws a scene with seaborn, and
`explorer` writes many for plotly.js.
"""
