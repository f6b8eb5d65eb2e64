"""--follow shows each frame as a running program adds it."""

from .display import wait_for
from .driver import SCENE_FILE
from .stage import wait_for_picture


def frame(x):
    return f"n = max({x}, 0)\n---\n"


def test_a_frame_added_to_a_file_is_shown_and_a_new_file_starts_over(launch, vecscope, tmp_path):
    with launch.scene(frame(1), "--follow") as window:
        window.wait_for_working("max(1, 0): 1")
        with (tmp_path / SCENE_FILE).open("a") as recording:
            recording.write(frame(2))
        window.wait_for_working("max(2, 0): 2")

        vecscope.write("next", frame(7)).replace(tmp_path / SCENE_FILE)
        window.wait_for_working("max(7, 0): 7")
        assert window.text() == frame(7)


def test_standard_input_is_followed_and_half_a_line_waits_for_its_end(launch):
    def send(text):
        window.process.stdin.write(text.encode())
        window.process.stdin.flush()

    with launch("-", "--follow") as window:
        send(frame(1) + "n = max(2")
        window.wait_for_working("max(1, 0): 1")
        assert window.text() == frame(1)
        send("5, 0)\n")
        window.wait_for_working("max(25, 0): 25")


def test_the_scrubber_goes_back_to_the_first_frame(launch):
    with launch.scene("".join(map(frame, range(1, 6))), "--follow") as window:
        window.wait_for_working("max(5, 0): 5")
        area = wait_for_picture(window)
        x, y = area.at(0.5, 1)
        window.drag((x, y + 20), (0, y + 20))
        window.wait_for_working("max(1, 0): 1")


def test_a_line_that_is_being_typed_outlives_new_frames_and_a_restart(launch, vecscope, tmp_path):
    with launch.scene(frame(1), "--follow") as window:
        window.wait_for_working("max(1, 0): 1")
        window.press("ctrl+2", "ctrl+End")
        window.type("mine = 1")
        wait_for(window.text, lambda text: text.endswith("mine = 1"))
        with (tmp_path / SCENE_FILE).open("a") as recording:
            recording.write(frame(2))
        window.wait_for_working("max(2, 0): 2")
        window.type("2")
        assert window.text() == f"{frame(1)}mine = 12\n{frame(2)}"

        vecscope.write("next", frame(7)).replace(tmp_path / SCENE_FILE)
        window.wait_for_working("max(7, 0): 7")
        window.type("3")
        assert window.text() == f"mine = 123\n\n{frame(7)}"
        window.press(*["ctrl+z"] * 4)
        assert window.text().strip() == frame(7).strip()


def test_printed_values_are_followed_with_the_rows_that_end_the_output(launch):
    with launch("-", "--follow") as window:
        window.process.stdin.write(b'n = max(det(B), p.y)\nstarting up\np = {"x":1,"y":2}\nB =\n5 1\n1 2\n')
        window.process.stdin.flush()
        window.wait_for_working("max(det(B), p.y): 9")


def test_a_recording_of_printed_values_opens(launch):
    with launch.scene('n = max(p.y, 0)\np = {"x":1,"y":2}\n---\np = {"x":1,"y":3}\n---\n') as window:
        window.wait_for_working("max(p.y, 0): 3")
