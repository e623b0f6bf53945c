"""A file on the desktop that opens the page, with no terminal."""

import os
import plistlib
import shlex
import shutil
import subprocess
import sys
from pathlib import Path, PureWindowsPath

from ..common.stops import Trouble
from . import storage

NAME = "Agreement worksheet"
_ARGUMENTS = "-P -m worksheet serve"
"""-P keeps a folder named worksheet on the desktop from being taken for the program."""


def desktop() -> Path:
    """Where the system says that it is, as OneDrive and other languages move it."""
    if sys.platform == "win32":
        import winreg

        key = r"Software\Microsoft\Windows\CurrentVersion\Explorer\User Shell Folders"
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as folders:
            return Path(os.path.expandvars(winreg.QueryValueEx(folders, "Desktop")[0]))
    if sys.platform == "linux" and shutil.which("xdg-user-dir"):
        return Path(subprocess.run(["xdg-user-dir", "DESKTOP"], capture_output=True, text=True).stdout.strip())
    return Path.home() / "Desktop"


def launcher_files(system: str, python: str) -> dict[str, bytes]:
    if system == "win32":
        windowless = str(PureWindowsPath(python).with_name("pythonw.exe")).replace("%", "%%")
        # The first line has the rest read as UTF-8, for a folder such as José.
        return {f"{NAME}.cmd": f'@chcp 65001 >nul\r\n@start "" "{windowless}" {_ARGUMENTS}\r\n'.encode()}
    if system == "darwin":
        about = {
            "CFBundleName": NAME,
            "CFBundleExecutable": "open-page",
            "CFBundlePackageType": "APPL",
            "LSUIElement": True,
            # A script names no processor, so without these Apple silicon asks for Rosetta.
            "LSArchitecturePriority": ["arm64", "x86_64"],
            "LSRequiresNativeExecution": True,
        }
        # It ends at once, or a second click would do nothing.
        script = f"#!/bin/sh\nnohup {shlex.quote(python)} {_ARGUMENTS} >/dev/null 2>&1 &\n"
        return {
            f"{NAME}.app/Contents/MacOS/open-page": script.encode(),
            f"{NAME}.app/Contents/Info.plist": plistlib.dumps(about),
        }
    quoted = python.translate({ord("%"): "%%", ord("\\"): "\\" * 4} | {ord(each): f"\\\\{each}" for each in '"`$'})
    entry = f'[Desktop Entry]\nType=Application\nName={NAME}\nExec="{quoted}" {_ARGUMENTS}\nTerminal=false\n'
    return {f"{NAME}.desktop": entry.encode()}


def write_launcher(folder: Path | None) -> Path:
    folder = folder or desktop()
    if not folder.is_dir():
        raise Trouble(f"There is no folder {folder}. Give the one that is to hold the launcher.")
    files = launcher_files(sys.platform, sys.executable)
    for name, content in files.items():
        storage.write(folder / name, content, keep_old=False)
        (folder / name).chmod(0o755)
    return folder / Path(next(iter(files))).parts[0]
