"""All workloads by name."""

from .held_out import HELD_OUT
from .models import MODELS

WORKLOADS = MODELS | HELD_OUT
SETS = {"models": list(MODELS), "held_out": list(HELD_OUT)}
