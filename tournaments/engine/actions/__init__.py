"""Everything that can happen to a tournament, each as a function from the tournament to the tournament after it.

An action refuses or returns; it never changes its argument. So the same call serves to store a change,
to preview one, and to run a tournament that is stored nowhere.
"""
