"""What must hold of a round and of a tournament, wherever they came from."""
