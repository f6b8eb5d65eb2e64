"""--follow shows each frame as a running program adds it."""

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
