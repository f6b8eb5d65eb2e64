"""No work is lost: saving, the question before dropping it, changes on disk, and crashes."""

from .display import wait_for
from .driver import SCENE_FILE

FIRST = "n = length((3, 4))\n"
EDIT = "k = length((5, 12))"
EDITED = f"{FIRST}{EDIT}\n"
THEIRS = "n = length((8, 15))\n"
TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"


def edit(window):
    window.enter(EDIT)
    window.wait_for_working(f"{EDIT}: 13")


def test_the_question_about_unsaved_work_can_be_cancelled_or_answered_with_save(launch, tmp_path):
    with launch.scene(FIRST) as window:
        edit(window)
        for leaving in ("ctrl+q", "ctrl+n", "ctrl+o"):
            window.press(leaving, "Escape")
            assert window.text() == EDITED
        assert (tmp_path / SCENE_FILE).read_text() == FIRST
        window.press("ctrl+n", "Return")
        assert window.text() == ""
        assert window.title() == "untitled - vecscope"
    assert (tmp_path / SCENE_FILE).read_text() == EDITED


def test_discarded_work_is_neither_saved_nor_offered_again(launch, tmp_path):
    with launch.scene(FIRST) as window:
        edit(window)
        window.press("ctrl+q", "Tab", "Return")
        window.wait_for_exit()
    assert (tmp_path / SCENE_FILE).read_text() == FIRST
    with launch(SCENE_FILE) as window:
        # Enter would restore the work if it were offered.
        window.press("Return")
        assert window.text() == FIRST


def test_a_new_scene_is_saved_under_a_typed_name_and_another_is_opened(launch, vecscope, tmp_path):
    vecscope.write("other.scene", THEIRS)
    with launch() as window:
        window.press("ctrl+n")
        edit(window)
        window.press("ctrl+s")
        window.type("mine")
        window.press("Return")
        wait_for(window.title, "mine.scene - vecscope".__eq__)
        window.press("ctrl+o")
        window.type("other.scene")
        window.press("Return")
        window.wait_for_working(": 17")
        assert window.title() == "other.scene - vecscope"
    assert (tmp_path / "mine.scene").read_text() == f"{EDIT}\n"


def test_a_file_changed_on_disk_is_reloaded_and_undo_brings_back_the_old_text(launch, vecscope):
    with launch.scene(FIRST) as window:
        window.wait_for_working(": 5")
        vecscope.write("next", THEIRS).replace(window.folder / SCENE_FILE)
        window.wait_for_working(": 17")
        assert not window.is_modified()
        window.press("ctrl+z")
        assert window.text() == FIRST


def meet_conflict(window, vecscope):
    edit(window)
    vecscope.write("next", THEIRS).replace(window.folder / SCENE_FILE)
    # Saving must ask instead of writing, whether or not the change has been noticed yet.
    window.press("ctrl+s")


def test_taking_the_disks_side_of_a_conflict_keeps_ours_one_undo_away(launch, vecscope, tmp_path):
    with launch.scene(FIRST) as window:
        meet_conflict(window, vecscope)
        window.press("Return")
        assert window.text() == THEIRS
        assert (tmp_path / SCENE_FILE).read_text() == THEIRS
        window.press("ctrl+z")
        assert window.text() == EDITED


def test_keeping_our_side_of_a_conflict_keeps_the_disks_one_undo_away(launch, vecscope, tmp_path):
    with launch.scene(FIRST) as window:
        meet_conflict(window, vecscope)
        window.press("Escape")
        assert window.text() == EDITED
        assert (tmp_path / SCENE_FILE).read_text() == THEIRS
        window.press("ctrl+z")
        assert window.text() == THEIRS


def test_unsaved_work_is_recovered_after_a_kill(launch, tmp_path):
    with launch.scene(FIRST) as window:
        edit(window)
        wait_for(lambda: any(EDIT.encode() in copy.read_bytes() for copy in tmp_path.glob(".state/**/*.recovery")))
        window.kill()
    assert (tmp_path / SCENE_FILE).read_text() == FIRST
    with launch() as window:
        window.press("Return")
        assert window.text() == EDITED
        assert window.title() == "*test.scene - vecscope"
        assert window.save() == EDITED
    assert not list(tmp_path.glob(".state/**/*.recovery"))


def test_saving_an_opened_mesh_writes_a_scene_and_never_the_mesh(launch, vecscope):
    mesh = vecscope.write("solid.obj", TETRAHEDRON)
    with launch(mesh.name) as window:
        edit(window)
        # Even its own name, typed and confirmed, is refused.
        window.press("ctrl+s")
        window.type("solid.obj")
        window.press("Return", "Return", "Escape", "ctrl+s", "Return")
        wait_for(window.title, "solid.scene - vecscope".__eq__)
    assert mesh.read_text() == TETRAHEDRON
    assert {"triangles": 4}.items() <= vecscope("eval", "solid.scene", "--json").json["values"]["m"].items()


def test_with_no_display_it_says_so_and_names_the_commands_that_work(vecscope):
    message = vecscope(status=1).err
    for words in ("needs a display", "eval", "render"):
        assert words in message


def test_quitting_asks_when_the_file_was_deleted(launch, tmp_path):
    with launch.scene(FIRST) as window:
        (tmp_path / SCENE_FILE).unlink()
        window.quit()
    assert (tmp_path / SCENE_FILE).read_text() == FIRST


def test_putting_a_presentation_back_does_not_bring_back_an_older_file(launch, vecscope):
    with launch.scene(FIRST, "--present") as window:
        window.wait_for_working(": 5")
        vecscope.write("next", THEIRS).replace(window.folder / SCENE_FILE)
        window.wait_for_working(": 17")
        window.press("BackSpace")
        assert window.text() == THEIRS
        window.press("ctrl+n", "BackSpace")
        assert window.text() == ""
