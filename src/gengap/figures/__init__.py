"""Figures of a study's tables. Nothing here fits or estimates.

Each kind (`along`, `curves`, `spread`, `heatmap`) picks `cells` and describes them as a scene of `marks`;
`scales` gives the axes their ranges. `still` draws a scene with seaborn and `explorer` writes many for plotly.js.
"""
