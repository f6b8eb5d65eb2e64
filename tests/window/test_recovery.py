"""After a crash the work comes back, to one window only."""

from .display import wait_for
from .driver import SCENE_FILE
from .stage import status_line_shows_an_error

ONE = "one = length((3, 4))"
TWO = "two = length((5, 12))"


def copies(folder):
    return list(folder.glob(".state/**/*.recovery"))


def start_untitled_work(window, line):
    window.press("ctrl+n")
    window.enter(line)
    wait_for(lambda: any(line.encode() in copy.read_bytes() for copy in copies(window.folder)))


def answer_the_offer(window, *keys):
    window.press(*keys, "Return")
    return window.text()


def test_untitled_work_comes_back_until_it_is_saved(launch, tmp_path):
    with launch() as window:
        start_untitled_work(window, ONE)
        window.kill()
    with launch() as window:
        assert ONE not in answer_the_offer(window, "Left")  # Ask next time
    with launch() as window:
        assert answer_the_offer(window) == f"{ONE}\n"
        window.kill()
    with launch() as window:
        assert answer_the_offer(window) == f"{ONE}\n"
        assert window.title() == "*untitled - vecscope"
        window.press("ctrl+s", "Return")
        wait_for(window.title, "untitled.scene - vecscope".__eq__)
    assert (tmp_path / "untitled.scene").read_text() == f"{ONE}\n"
    assert not copies(tmp_path)


def test_two_windows_leave_each_others_work_alone_and_both_get_theirs_back(launch, vecscope):
    vecscope.write(SCENE_FILE, "# neither\n")
    with launch() as first:
        start_untitled_work(first, ONE)
        with launch(SCENE_FILE) as bystander:
            assert answer_the_offer(bystander) == "# neither\n"
        with launch(SCENE_FILE) as second:
            start_untitled_work(second, TWO)
            second.kill()
        first.kill()
    with launch() as first:
        restored = {answer_the_offer(first)}
        with launch() as second:
            restored.add(answer_the_offer(second))
            second.kill()
        first.kill()
    assert restored == {f"{ONE}\n", f"{TWO}\n"}


def test_a_file_that_changed_after_the_crash_is_one_undo_away(launch, vecscope, tmp_path):
    with launch.scene("# first\n") as window:
        window.enter(ONE)
        wait_for(lambda: any(ONE.encode() in copy.read_bytes() for copy in copies(tmp_path)))
        window.kill()
    with launch.scene("# changed since\n") as window:
        assert answer_the_offer(window) == f"# first\n{ONE}\n"
        window.press("ctrl+z")
        assert window.text() == "# changed since\n"

        # Saving asks, and Escape keeps the restored work. Only a second save writes it.
        window.press("ctrl+y", "ctrl+s", "Escape")
        assert window.text() == f"# first\n{ONE}\n"
        assert (tmp_path / SCENE_FILE).read_text() == "# changed since\n"
        assert window.save() == f"# first\n{ONE}\n"


def test_damaged_copies_and_a_folder_that_takes_none_do_not_stop_the_window(launch, vecscope):
    folder = ".state/vecscope/recovery"
    vecscope.write(f"{folder}/empty.recovery", "")
    vecscope.write(f"{folder}/cut.recovery", "vecscope recovery 1\n/some")
    (vecscope.folder / folder / "folder.recovery").mkdir()
    with launch.scene("") as window:
        assert answer_the_offer(window) == ""
        (vecscope.folder / folder).rename(vecscope.folder / "moved")
        vecscope.write(folder, "not a folder")
        window.press("ctrl+1")
        window.enter(ONE)
        wait_for(lambda: status_line_shows_an_error(window))
        # The copy is made as soon as it can be, with no further edit.
        (vecscope.folder / folder).unlink()
        wait_for(lambda: copies(vecscope.folder))
        assert window.save() == f"{ONE}\n"


def test_closing_the_window_while_work_is_on_offer_keeps_the_work(launch, tmp_path):
    with launch() as window:
        start_untitled_work(window, ONE)
        window.kill()
    with launch() as window:
        window.close()
    with launch() as window:
        assert answer_the_offer(window) == f"{ONE}\n"
        window.kill()
