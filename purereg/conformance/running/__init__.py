"""Gets the answers of a candidate, the implementation under test, from a process or a file."""
