"""Getting a candidate's answers, from a process or from a file."""
