"""From a formula or options to terms, and from named columns to the terms' columns.

An expression is a column's name, or arithmetic on such names: `log(wage)`.
A factor is an expression taken as numbers, raised to some powers, or else taken as levels.
An effect is a product of factors, which is what a formula adds with `+`: `female:region`.
A term is one column of X, with one coefficient. An effect has one for each level or power.
"""
