"""Defines the test cases that are sent to a candidate, the implementation under test."""
