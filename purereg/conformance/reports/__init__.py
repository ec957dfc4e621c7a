"""What a run showed, as text, JSON and JUnit XML."""
