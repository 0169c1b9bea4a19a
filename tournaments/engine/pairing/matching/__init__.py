"""Matchings in graphs that are nearly complete.

A set of vertices is an integer with one bit for each, and a graph gives each vertex the set of its
neighbours. One operation thus covers all the edges of a vertex, and edges are never listed.
"""
