"""This package turns a formula or options into terms, and named columns into the columns of X.

An expression is a column's name, or arithmetic on such names: `log(wage)`.
A factor is an expression taken as numbers, raised to some powers, or else taken as levels.
An effect is a product of factors, which is what a formula adds with `+`: `female:region`.
A term is one column of X, with one coefficient. An effect has a term for each level or power.
"""
