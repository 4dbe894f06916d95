"""The demo's small model-written sample, in the real formats. README.md describes each file."""

from pathlib import Path

SAMPLE = Path(__file__).parent
