"""A large tournament is stored in several transactions. Until the last, it must show nowhere."""

UNFINISHED = 0  # its revision meanwhile
