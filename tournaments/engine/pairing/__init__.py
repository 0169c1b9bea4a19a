"""Who meets whom in a Swiss round."""
