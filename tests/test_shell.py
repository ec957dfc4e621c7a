"""A command that purereg prints can be typed into the system's shell."""

from purereg.support.shell import command_line

from .support import words_of


def test_the_shell_gives_back_the_same_words():
    words = ["plain", "", "y ~ a + b", "1/x^2", "a&b", "a|b", "<x>", "it's", "$HOME", "*"]
    words += ["C:\\My Files\\", "C:\\solver.py", 'say "a & b"', 'a\\"b', "%d/%m/%Y"]
    assert words_of(command_line(words)) == words
