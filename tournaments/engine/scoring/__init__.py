"""How each kind of fight is scored."""
