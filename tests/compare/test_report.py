"""From saved results to the page of figures."""

import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from utils.compare.chart import LOSS, WIN
from utils.compare.instructions import PEER_COUNTS
from utils.compare.models import MODELS
from utils.compare.results import Results, Row, save

ROOT = Path(__file__).parents[2]
ROWS = [
    Row("image_lut_u8", False, 10, {"NumPy": 80, "PyTorch": 90}, "Gathers"),
    Row("moe_router", False, 2000, {"PyTorch": 1000}, "TopK"),
    Row("vertex_normals", True, 5, {"PyTorch": 15}, "Scatters"),
]


def compare(*words):
    command = [sys.executable, "-m", "utils.compare", *map(str, words)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


@pytest.fixture
def files(tmp_path):
    save(tmp_path / "time.json", [Results("microseconds", "A processor", "avx2", 2, {"NumPy": "2"}, ROWS)])
    save(tmp_path / "count.json", [Results("instructions", "qemu", "neon", 1, {"ACL": "24"}, ROWS[:1])])
    return Path(shutil.copy(ROOT / "docs/performance.md", tmp_path)), tmp_path / "time.json", tmp_path / "count.json"


def test_the_page_shows_means_and_losses(files):
    assert compare("report", *files).returncode == 0
    text = files[0].read_text()
    assert "| Time: avx2, 2 threads | Model workloads: Gathers (1) | **8.00x** | 8.00x | none |" in text
    assert "| Time: avx2, 2 threads | Model workloads: TopK (1) | **0.50x** | 0.50x | moe_router 0.50x |" in text
    assert "| Time: avx2, 2 threads | Held-out workloads: Scatters (1) | **3.00x** | 3.00x | none |" in text
    assert "| image_lut_u8 | Gather u8[256] by i32[480, 640] | 10.0 | 80.0 | NumPy | 8.00x |" in text
    assert "| vertex_normals | ScatterND f32[6890, 3] by i64[41328, 1], add | 5.0 |" in text
    assert "| image_lut_u8 | 10 | 80 | NumPy | 8.00x |" in text

    assert compare("report", *files).returncode == 0
    assert files[0].read_text() == text


def test_the_sweep_shows_its_share_of_losses(files, tmp_path):
    rows = [Row(f"seed {peer}", True, 100, {"NumPy": peer}, "Gathers") for peer in (50, 95, 200, 1684.2)]
    save(tmp_path / "sweep.json", [Results("sweep", "A processor", "avx2", 1, {}, rows)])
    assert compare("report", *files, tmp_path / "sweep.json").returncode == 0
    assert "| Gathers | 4 | 2.00x | 50.0% | 25.0% | 0.50x: seed 50 |" in files[0].read_text()


def test_the_readme_repeats_the_means(files, tmp_path):
    readme = Path(shutil.copy(ROOT / "README.md", tmp_path))
    assert compare("report", *files, "--readme", readme).returncode == 0
    assert "| Time: avx2, 2 threads | NumPy | 8.0x | 3.0x | 0.5x |" in readme.read_text()
    assert "| aarch64 instructions: neon, 1 thread | ACL | 8.0x |  |  |" in readme.read_text()


def test_the_chart_is_logarithmic_and_marks_losses(files):
    compare("report", *files)
    bars = [rect.attrib for rect in ElementTree.parse(files[0].with_suffix(".svg")).findall("{*}rect[@x]")]
    assert [bar["fill"] for bar in bars] == [WIN, WIN, LOSS]
    assert float(bars[0]["width"]) == pytest.approx(3 * float(bars[2]["width"]), rel=0.01)


def test_a_page_without_markers_is_left_alone(files):
    files[0].write_text("My notes")
    done = compare("report", *files)
    assert (done.returncode, files[0].read_text()) == (1, "My notes")
    assert "<!-- begin summary -->" in done.stderr


def test_a_file_that_holds_no_results_is_named(files):
    files[1].write_text("{}")
    done = compare("report", *files)
    assert done.returncode == 1
    assert done.stderr.startswith(f"compare: {files[1]} does not hold results")


def test_an_unknown_workload_is_named():
    done = compare("time", "sheaf", "histogram", "hysteresis")
    assert done.returncode == 1
    assert done.stderr.startswith("compare: cannot compare hysteresis; the workloads are bert_embedding")


def test_every_model_has_recorded_counts():
    assert list(PEER_COUNTS) == list(MODELS)
