"""Sources draw training sets, and supply the points on which fits are judged."""
