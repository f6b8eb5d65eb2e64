"""A textbook camera in NumPy, which owes nothing to the program's matrices."""

from dataclasses import dataclass

import numpy as np

from support.values import Array, call, literal, unit

CONVENTIONS = ["opengl", "direct3d", "vulkan", "webgpu", "unity", "unreal", "godot", "threejs", "bevy"]
LEFT_HANDED = {"direct3d", "unity", "unreal"}


@dataclass(frozen=True)
class Camera:
    convention: str
    eye: Array
    target: Array
    fovy: float = 0.9
    near: float = 0.2
    far: float = 150
    viewport: tuple[int, int, int, int] = (70, 30, 900, 600)
    window: tuple[int, int] = (1100, 720)
    half_height: float | None = None  # Makes it orthographic.
    reversed_z: bool = False

    @property
    def aspect(self) -> float:
        return self.viewport[2] / self.viewport[3]

    def __str__(self) -> str:
        convention = f'convention: "{self.convention}"'
        depth = (self.near, self.far, f"reversed_z: {str(self.reversed_z).lower()}", convention)
        if self.half_height is None:
            projection = call("perspective", self.fovy, self.aspect, *depth)
        else:
            half_width = self.half_height * self.aspect
            projection = call("ortho", -half_width, half_width, -self.half_height, self.half_height, *depth)
        view = call("look_at", self.eye, self.target, (0, 1, 0), convention)
        return call("camera", view, projection, self.viewport, f"window: {literal(self.window)}", convention)

    def ray(self, mouse: Array) -> tuple[Array, Array]:
        """The origin and the unit direction under a pixel."""
        forward = unit(self.target - self.eye)
        right = unit(np.cross(forward, (0, 1, 0)))
        up = np.cross(right, forward)
        if self.convention in LEFT_HANDED:
            right = -right
        x, y = 2 * (mouse - self.viewport[:2]) / self.viewport[2:] - 1
        across = x * self.aspect * right + (y if self.convention == "unity" else -y) * up
        if self.half_height is None:
            return self.eye, unit(forward + np.tan(self.fovy / 2) * across)
        return self.eye + self.near * forward + self.half_height * across, forward
