"""This package tests another implementation, with cases, true answers and a fair verdict.

docs/judging.md explains the rule. Its code is truth.py, allowances.py and judge.py in judging/.
"""
