"""Work that is begun, abandoned and picked over on two threads at once. CI also runs this under ThreadSanitizer."""

from support.solids import globe, obj_text

from .picture import MARKED
from .stage import FRONT, Stage


def test_slow_work_gives_way_to_edits_while_a_mesh_is_pointed_at(launch, vecscope):
    vecscope.write("globe.obj", obj_text(*globe(60, 90)))
    with launch.scene(f'{FRONT.lines}a = (2, 0, 1) {MARKED}\nm = mesh("globe.obj")\n') as window:
        stage = Stage(window, FRONT)
        for size in range(3):
            window.enter("n = sum([sum([i * j for j in range(1e4)]) for i in range(1e4)])")
            window.move(stage.pixel(0.2 * size, 0, 0))
            vecscope.write("globe.obj", obj_text(*globe(40 + size, 90)))
            window.enter(f"n = count(cross(random_vectors(6e5, 1), a)) + {size}")
            window.wait_for_working(f": 60000{size}")


def test_figures_with_meshes_come_out_the_same_together_as_alone(vecscope):
    vecscope.write("globe.obj", obj_text(*globe(80, 120)))
    scenes = [vecscope.write(f"{i}.scene", f"(1, {i}, 2)\n" + 'mesh("globe.obj")\n' * (i % 2)) for i in range(4)]
    vecscope("render", *scenes, "-o", "together", "--size", "160x120")
    for scene in scenes:
        vecscope("render", scene, "-o", "alone.png", "--size", "160x120")
        together = vecscope.folder / "together" / f"{scene.stem}.png"
        assert (vecscope.folder / "alone.png").read_bytes() == together.read_bytes()
