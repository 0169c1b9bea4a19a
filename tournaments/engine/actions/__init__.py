"""Everything that can happen to an event, each as a function from the event to the event after it.

An action refuses or returns; it never changes its argument. So the same call serves to store a change,
to preview one, and to run a tournament that is stored nowhere.
"""
