"""What all views need, and no page of its own."""
