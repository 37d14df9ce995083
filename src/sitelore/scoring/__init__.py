"""Linear models on named features."""
