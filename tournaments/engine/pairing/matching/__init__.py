"""Matchings in graphs that are nearly complete. They serve both pairers, and know nothing of tournaments.

A matching is a set of pairs that share no vertex, and a perfect one leaves no vertex out. A graph of
thousands of teams has millions of edges, and each pairer has its own way of not listing them.

The general pairer puts all its measures into one cost for each edge, and wants one cheapest matching:

blossom.py       finds it, and lists an edge only once it could matter

The Dutch pairer applies its criteria one after another, and so needs all the matchings that are best so
far. A set of vertices is an integer with one bit for each, and a graph gives each vertex the set of its
neighbours. One operation thus covers all the edges of a vertex.

bits.py          those sets
largest.py       a largest matching, and the reason why there is no larger
cheapest.py      all the cheapest perfect matchings, built on the largest
candidates.py    narrows them, demand by demand
"""
