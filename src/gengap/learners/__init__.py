"""The lectures' learners that scikit-learn lacks, as ordinary estimators."""
