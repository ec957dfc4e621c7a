"""Testing another implementation: cases, their true answers, and a fair verdict.

docs/conformance.md has the protocol and the reasoning behind the rule.
"""
