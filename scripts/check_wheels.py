"""Checks, with pip's dry run, that every dependency has a binary wheel for each system that users have."""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

PROJECT = tomllib.loads((Path(__file__).resolve().parent.parent / "pyproject.toml").read_text(encoding="utf-8"))
# pip judges "only on Windows" by the system that it runs on, so those are named here.
SYSTEMS = {
    "win_amd64": ["colorama", "tzdata"],
    "macosx_14_0_arm64": [],
    "macosx_15_0_arm64": [],
    "macosx_15_0_x86_64": [],
}
PYTHON = "3.12"

for platform, more in SYSTEMS.items():
    with tempfile.TemporaryDirectory() as target:
        command = [sys.executable, "-m", "pip", "install", "--dry-run", "--quiet", "--disable-pip-version-check"]
        command += ["--only-binary=:all:", "--platform", platform, "--python-version", PYTHON, "--target", target]
        if subprocess.run([*command, *PROJECT["project"]["dependencies"], *more]).returncode:
            sys.exit(f"A dependency has no wheel for {platform}.")
    print(f"{platform}: every dependency has a wheel for Python {PYTHON}.")
