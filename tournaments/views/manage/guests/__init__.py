"""What the holder of a secret link can do."""
