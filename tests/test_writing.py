import errno
import os
import sys

import pytest

from purereg import fit
from purereg.support.writing import write_atomically

from .support import EXAMPLES, PUREREG, run

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and /dev")
root_only = pytest.mark.skipif(
    os.name != "posix" or os.geteuid() != 0, reason="only root on POSIX can give a file away"
)


@posix_only
def test_a_file_is_replaced_through_its_link_and_keeps_its_mode(write):
    path = write("old")
    path.chmod(0o600)
    link = path.with_name("link")
    link.symlink_to(path)
    write_atomically(link, "new")
    assert (path.read_text(), path.stat().st_mode & 0o777, link.is_symlink()) == (
        "new",
        0o600,
        True,
    )
    assert sorted(os.listdir(path.parent)) == ["data.csv", "link"]


def test_a_read_only_file_stays(write, cli):
    path = write("old", "model.json")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        fit([1, 2], [2, 3]).save(path)
    message = cli("fit", EXAMPLES / "tiny.csv", "--target", "y", "--save", path).refusal
    assert "model.json: the file is read-only" in message
    assert path.read_text() == "old"


@posix_only
@pytest.mark.parametrize(("mode", "kept"), [("a", "earlier\n"), ("w", "")])
def test_a_plot_is_added_to_a_redirected_output(write, mode, kept):
    log = write("earlier\n", "log")
    command = [*PUREREG, "fit", EXAMPLES / "tiny.csv", "--target", "y", "--plot", "/dev/stdout"]
    with log.open(mode) as stream:
        assert run(command, capture_output=False, stdout=stream).returncode == 0
    picture, _, summary = log.read_text(encoding="utf-8").partition("</svg>")
    assert picture.startswith(kept + "<")
    assert "y = -0.5" in summary


@posix_only
def test_any_open_descriptor_is_added_to(write):
    log = write("earlier\n", "log")
    with log.open("a") as stream:
        program = "from purereg.support.writing import write_atomically\n"
        program += f"write_atomically('/dev/fd/{stream.fileno()}', 'new')"
        assert run([sys.executable, "-c", program], pass_fds=[stream.fileno()]).stderr == ""
    assert log.read_text() == "earlier\nnew"


def failing_with(number):
    def fail(*_, **__):
        raise OSError(number, os.strerror(number))

    return fail


def assert_refused_and_kept(path, cause):
    with pytest.raises(OSError, match=cause) as caught:
        fit([1, 2], [2, 3]).save(path)
    assert caught.value.filename == str(path)
    with open(path) as file:
        assert (file.read(), os.listdir(path.parent)) == ("old", [path.name])


def test_a_mounted_file_is_named_as_the_cause_and_kept(write, monkeypatch):
    """Linux answers a rename onto a bind-mounted file with EBUSY."""
    monkeypatch.setattr(os, "replace", failing_with(errno.EBUSY))
    assert_refused_and_kept(write("old"), "mount its folder")


def test_a_read_only_folder_is_named_as_the_cause(write, monkeypatch):
    path = write("old")
    monkeypatch.setattr("os.open", failing_with(errno.EACCES))
    assert_refused_and_kept(path, "no file may be created in its folder")


@root_only
def test_a_replaced_file_keeps_its_owner_and_group(write):
    path = write("old")
    os.chown(path, 1234, 5678)
    write_atomically(path, "new")
    assert (path.read_text(), path.stat().st_uid, path.stat().st_gid) == ("new", 1234, 5678)


@root_only
def test_a_file_stays_if_its_owner_cannot_be_kept(write, monkeypatch):
    path = write("old")
    os.chown(path, 1234, 5678)
    monkeypatch.setattr(os, "chown", failing_with(errno.EPERM))
    assert_refused_and_kept(path, "would change its owner")


@posix_only
def test_the_draft_of_a_private_file_is_never_open_to_others(tmp_path, monkeypatch):
    path, modes = tmp_path / "model.json", []
    path.touch(mode=0o600)
    monkeypatch.setattr(
        "purereg.support.writing._copy_permissions",
        lambda _, draft: modes.append(draft.stat().st_mode & 0o777),
    )
    write_atomically(path, "secret")
    assert modes == [0o600]
