"""The manual quotes code that is compiled, and links to files that exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted(str(path.relative_to(ROOT)) for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
SNIPPET = re.compile(r"^(?:<!-- from: (\S+) -->\n)?```(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def lines_of(text):
    return "".join(f"\n{line.strip()}" for line in text.splitlines() if line.strip()) + "\n"


def is_excerpt(snippet, source):
    """Indentation and blank lines may differ, and a line `// ...` stands for any lines."""
    parts = re.split(r"^\s*// \.\.\.$", snippet, flags=re.MULTILINE)
    return re.search("(?:.*\n)*?".join(re.escape(lines_of(part)[1:]) for part in parts), lines_of(source)) is not None


@pytest.mark.parametrize("page", PAGES)
def test_snippets_match_their_files(page):
    for source, language, snippet in SNIPPET.findall((ROOT / page).read_text()):
        assert source or language not in ("cpp", "c++", "c"), f"no `<!-- from: FILE -->` line above:\n{snippet}"
        assert not source or is_excerpt(snippet, (ROOT / source).read_text()), f"not in {source}:\n{snippet}"


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", SNIPPET.sub("", (ROOT / page).read_text()))
    links = re.findall(r"\]\((?!\w+:)([^)#]+)", prose)
    broken = [link for link in links if not ((ROOT / page).parent / link).exists()]
    assert not broken, " ".join(broken)


def test_excerpts():
    source = "int a;\n\n    int b;\nint c;\n"
    assert is_excerpt("int a;\nint b;\n", source)
    assert is_excerpt("int a;\n// ...\nint c;\n", source)
    assert not is_excerpt("int a;\nint c;\n", source)
