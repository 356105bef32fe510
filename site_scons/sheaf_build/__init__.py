"""Helpers of the SConstruct."""

import re
from pathlib import Path

VERSION = ".".join(re.findall(r"SHEAF_VERSION_[A-Z]+ (\d+)", Path("arm_compute/core/Version.h").read_text()))
