"""Each layer includes only what it may."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

CORE = ["arm_compute/core/", "src/core/"]
PLAN = [*CORE, "arm_compute/function_info/", "src/plan/", "src/rules/"]
RUNTIME = [*PLAN, "arm_compute/", "src/runtime/"]

# What the files under each folder may include, beside files of that folder. The longest match decides.
MAY_INCLUDE = {
    "arm_compute/": [],
    "arm_compute/core/": ["arm_compute/function_info/"],
    "arm_compute/op/": ["arm_compute/core/", "arm_compute/function_info/"],
    "src/rules/": [],
    "src/core/": CORE,
    "src/plan/": PLAN,
    "src/cpu/": PLAN,
    "src/op/": [*PLAN, "arm_compute/op/", "src/cpu/"],
    "src/cpu/ukernels/": ["src/rules/"],
    "src/gpu/": [*PLAN, "embedded/"],
    "src/runtime/": RUNTIME,
    "src/runtime/SystemInfo.cpp": [*RUNTIME, "src/cpu/"],
    "src/runtime/NEON/": [*RUNTIME, "src/cpu/"],
    "src/runtime/CL/": [*RUNTIME, "src/gpu/"],
    "tests/": ["arm_compute/", "src/", "support/", "utils/"],
    "tests/validation/reference/": ["arm_compute/core/", "arm_compute/function_info/", "tests/validation/"],
    "examples/": ["arm_compute/"],
    "utils/": ["arm_compute/"],
    "bindings/": ["arm_compute/", "sheaf.h"],
}


def includes_of(path):
    return re.findall(
        r'^\s*#\s*include\s*(?:"|<(?=arm_compute/|src/))([^">]+)', (ROOT / path).read_text(), re.MULTILINE
    )


def layer_of(path):
    return max((folder for folder in MAY_INCLUDE if path.startswith(folder)), key=len, default=None)


def may_include(path, included):
    layer = layer_of(path)
    return layer is not None and ".." not in included and included.startswith((layer, *MAY_INCLUDE[layer]))


def sources(*folders):
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in (".h", ".cpp", ".cl"))
    return sorted(str(path.relative_to(ROOT)) for path in paths)


@pytest.mark.parametrize("folder", ["arm_compute", "src", "tests", "examples", "utils", "bindings"])
def test_includes(folder):
    assert sources(folder)
    edges = [(path, included) for path in sources(folder) for included in includes_of(path)]
    forbidden = [f"{path} includes {included}" for path, included in edges if not may_include(path, included)]
    assert not forbidden, "\n".join(forbidden)


def reached_from(*folders):
    reached, waiting = set(), sources(*folders)
    assert waiting
    while waiting:
        path = waiting.pop()
        if path not in reached:
            reached.add(path)
            waiting += [included for included in includes_of(path) if not included.startswith("embedded/")]
    return reached


@pytest.mark.parametrize(
    ("folders", "unknown"),
    [
        (["tests/validation/reference"], ("src/",)),
        (["src/core", "src/plan", "src/cpu", "src/gpu", "src/op"], ("arm_compute/runtime/", "src/runtime/")),
        (["src/cpu/ukernels"], ("arm_compute/", "src/plan/")),
    ],
)
def test_no_chain_of_includes_leads_up(folders, unknown):
    assert [path for path in reached_from(*folders) if path.startswith(unknown)] == []


def test_a_chain_of_includes_is_followed():
    assert "arm_compute/core/Window.h" in reached_from("src/runtime/NEON")


def test_intrinsics_stay_in_micro_kernels():
    users = [
        path
        for path in sources("arm_compute", "src")
        if re.search(r"<(arm_neon|\w+intrin)\.h>", (ROOT / path).read_text())
    ]
    assert users
    assert [path for path in users if not path.startswith("src/cpu/ukernels/")] == []


@pytest.mark.parametrize(
    ("path", "included"),
    [
        ("src/cpu/ukernels/Copy.cpp", "src/cpu/Kernel.h"),
        ("src/runtime/NEON/NEGather.cpp", "src/gpu/cl/Program.h"),
        ("src/plan/Plan.h", "src/plan/../cpu/Kernel.h"),
        ("src/new_layer/File.cpp", "src/core/Error.h"),
        ("utils/sheaf/main.cpp", "src/core/Error.h"),
    ],
)
def test_a_forbidden_include_is_noticed(path, included):
    assert not may_include(path, included)
