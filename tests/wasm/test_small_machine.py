"""In a browser a size has 32 bits and the stack is short, yet the limits are the same."""

import json
import struct
from typing import Any

import pytest
from cli.test_hostile_meshes import DEEP_JSON, gltf
from cli.test_limits import TOO_MUCH
from support.runner import Runner

DEPTH = 250
CALLS = "g0(x) = x\n" + "".join(f"g{i + 1}(x) = g{i}(x)\n" for i in range(290))

DEEPEST = {
    "brackets": "a = " + "(" * DEPTH + "(1, 2)" + ")" * DEPTH,
    "built-ins": "a = " + "normalize(" * DEPTH + "(1, 2)" + ")" * DEPTH,
    "operators": "a = " + "(1, 2) + (" * (DEPTH // 2) + "(1, 2)" + ")" * (DEPTH // 2),
    "fields": "a = (1, 2)" + ".xy" * DEPTH,
    "for clauses": "a = [(1, 2) " + "".join(f"for i{i} in [1] " for i in range(DEPTH)) + "]",
    "calls": CALLS + "a = g290((1, 2))",
    "nested lists": "l0 = [(1, 2)]\n" + "".join(f"l{i + 1} = [l{i}]\n" for i in range(DEPTH)) + f"a = l{DEPTH}",
    "a chain of definitions": "".join(f"_a{i + 1} = _a{i}\n" for i in reversed(range(5000))) + "_a0 = 1\na = _a5000",
    "a label": 'a = (1, 2) {label: "$' + "\\frac{1}{" * 2000 + "x" + "}" * 2000 + '$"}',
}

# Each has a product of sizes that is 0 or small in 32 bits.
WRAPPING = {
    "identity": "a = identity(65536)",
    "diagonal": "a = diag(range(65536))",
    "simulation": "a = simulate([particle((i, 0), (1, 0)) for i in range(256)], steps: 16777215)",
    "outer product": "_v = columns([(i, 1) for i in range(65536)])\na = transpose(_v) * _v",
}


def edited_gltf(**changes: Any) -> bytes:
    return json.dumps({**json.loads(gltf()), **changes}).encode()


# 2^32 bytes are 357,913,941 positions and a third, or 85,899,345 facets of an STL file and 46 bytes.
DAMAGED = {
    "accessor.gltf": gltf(count=357_913_942),
    "sparse.gltf": edited_gltf(
        accessors=[
            {
                **json.loads(gltf())["accessors"][0],
                "sparse": {
                    "count": 1 << 30,
                    "indices": {"bufferView": 0, "componentType": 5125},
                    "values": {"bufferView": 0},
                },
            }
        ]
    ),
    "deep.gltf": DEEP_JSON,
    "facets.stl": bytes(80) + struct.pack("<I", 85_899_346) + bytes(50),
}


@pytest.mark.parametrize("name", DEEPEST)
def test_the_deepest_input_is_evaluated_explained_and_drawn(vecscope: Runner, wasm: Runner, name: str) -> None:
    native, web = (runner.report(DEEPEST[name], "--steps", "--only", "a") for runner in (vecscope, wasm))
    assert web == native and "a" in web["values"]
    assert "</svg>" in wasm.render(DEEPEST[name], "deep.svg").read_text()


@pytest.mark.parametrize("name", TOO_MUCH)
def test_a_refusal_names_the_limit(wasm: Runner, name: str) -> None:
    scene, words = TOO_MUCH[name]
    report = wasm.report(f"fine = 1\n{scene}\n", "--only", "fine", status=1)
    assert report["values"] == {"fine": 1}
    assert any(word in report["diagnostics"][0]["message"] for word in words.split("|"))


@pytest.mark.parametrize("name", WRAPPING)
def test_no_size_wraps_past_the_limit(wasm: Runner, name: str) -> None:
    assert "20 million" in wasm.report(WRAPPING[name], status=1)["diagnostics"][0]["message"]


def test_a_budget_beyond_32_bits_still_allows_work(wasm: Runner) -> None:
    assert wasm.values("a = sum(range(1e6))", "--budget", "1000000") == {"a": 499_999_500_000}


@pytest.mark.parametrize("name", DAMAGED)
def test_a_damaged_model_gets_the_native_answer(vecscope: Runner, wasm: Runner, name: str) -> None:
    wasm.write(name, DAMAGED[name])
    native, web = (runner.report(f'a = mesh("{name}").area', status=None) for runner in (vecscope, wasm))
    assert web == native


def test_a_png_chunk_of_four_gigabytes_ends_the_search(wasm: Runner) -> None:
    figure = wasm.write("damaged.png", b"\x89PNG\r\n\x1a\n" + struct.pack(">I", 2**32 - 12) + b"IHDR" + bytes(20))
    assert "damaged.png" in wasm("eval", figure, status=1).err
