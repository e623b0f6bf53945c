"""Sets up all that the project needs, on a machine that has only Python."""

import ctypes.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALL_PANGO = {
    "apt-get": "apt-get install -y libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "dnf": "dnf install -y pango harfbuzz",
    "pacman": "pacman -S --noconfirm pango",
    "brew": "brew install pango",
}


def run(*command):
    if status := subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(status)


def _succeeds(*command):
    return subprocess.run(command, capture_output=True).returncode == 0


def _get_pango():
    load = "from worksheet.render.pango import load_weasyprint; load_weasyprint()"
    tried = subprocess.run([PYTHON, "-c", load], capture_output=True, text=True, errors="replace")
    has_pango = tried.returncode == 0
    # Elsewhere than on Linux, HarfBuzz-Subset comes with Pango.
    if has_pango and (sys.platform != "linux" or ctypes.util.find_library("harfbuzz-subset")):
        return
    # On Linux, a part of Pango that is absent is one more package to install.
    if not has_pango and sys.platform != "linux" and (os.name == "nt" or "It is missing" not in tried.stderr):
        sys.exit(tried.stderr.rpartition("Trouble: ")[2])
    manager = next((name for name in INSTALL_PANGO if shutil.which(name)), "brew" if sys.platform == "darwin" else None)
    if manager and shutil.which(manager) and (manager == "brew" or os.geteuid() == 0):
        if manager == "apt-get":
            run("apt-get", "update", "-qq")
        run(*INSTALL_PANGO[manager].split())
        return
    line = (
        f"{'' if manager == 'brew' else 'sudo '}{INSTALL_PANGO[manager]}"
        if manager
        else "(your system's Pango package)"
    )
    if not has_pango:
        sys.exit(f"PDFs need Pango. Run this, then the same command again:\n  {line}")
    print(f"PDFs will be slow without HarfBuzz-Subset. To get it:\n  {line}")


def prepare(requirement):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("aba-worksheet needs Python 3.11 or later.")
    if not (PYTHON.exists() and _succeeds(PYTHON, "-m", "pip", "--version")):
        print("Creating .venv", flush=True)
        if not _succeeds(sys.executable, "-m", "venv", ENVIRONMENT):
            sys.exit("Python's venv module is missing. On Debian or Ubuntu, run:\n  sudo apt-get install python3-venv")
    print("Installing into .venv", flush=True)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", requirement)
    _get_pango()
