"""The rules. Plain Python: frozen values in, frozen values out."""
