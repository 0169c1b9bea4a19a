"""Views authorise, parse, call one service or selector, and render."""
