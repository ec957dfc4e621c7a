"""This package defines the cases that are sent to a candidate, the program under test."""
