"""The sources and flags that SCons shares with CMake."""

import re
from pathlib import Path

_TEXT = re.sub(r"#.*", "", Path("utils/package/Settings.cmake").read_text())
_SETTINGS = {name: words.split() for name, words in re.findall(r"^set\((\w+)([^)]*)\)", _TEXT, re.MULTILINE)}


def setting(name: str, *variant: str) -> list[str]:
    """The words of NAME, or of NAME_VARIANT. As in CMake, a variant that is not set has none."""
    return list(_SETTINGS.get("_".join([name, *variant]), []) if variant else _SETTINGS[name])
