"""Builds dist/aba-worksheet.html, the browser edition. It needs pip, and Node.js with npm."""

import base64
import gzip
import hashlib
import html
import io
import re
import runpy
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path
from string import Template

ROOT = Path(__file__).resolve().parent.parent
SOURCES, TARGET = ROOT / "browser", ROOT / "dist" / "aba-worksheet.html"
PYODIDE, PYODIDE_SHA256 = "pyodide@314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
WHEELS_FOR = "--python-version 3.14 --platform pyemscripten_2026_0_wasm32 --platform manylinux_2_28_x86_64"
MOST_BYTES = 35_000_000
UNUSED = re.compile(
    r"(^|/)(tests|f2py|include|__pycache__)/|\.dist-info/|\.(pyi|pxd|c|a|otf)$|-linux-gnu\.so$"
    r"|SourceSansPro-(?!(Regular|Semibold)\.ttf)"
)
LICENSE = re.compile(r"\.dist-info/licen[cs]e|/LICENSE\.txt$", re.IGNORECASE)


def run(program, *arguments, folder):
    if not (path := shutil.which(program)):
        sys.exit(f"The build needs {program}. Install Node.js 20 or later, which brings npm.")
    done = subprocess.run([path, *arguments], cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}")


def get_pyodide(folder):
    run("npm", "pack", PYODIDE, folder=folder)
    (archive,) = folder.glob("pyodide-*.tgz")
    if hashlib.sha256(archive.read_bytes()).hexdigest() != PYODIDE_SHA256:
        sys.exit(f"{archive.name} is not the file that was pinned.")
    with tarfile.open(archive) as files:
        (folder / "pyodide").mkdir()
        for each in filter(tarfile.TarInfo.isfile, files):
            (folder / "pyodide" / Path(each.name).name).write_bytes(files.extractfile(each).read())
    return folder / "pyodide"


def get_wheels(folder):
    options = ["--require-hashes", "--no-deps", "--only-binary=:all:", *WHEELS_FOR.split()]
    run(sys.executable, "-m", "pip", "download", *options, "-r", SOURCES / "requirements.txt", folder=folder)
    return sorted(folder.glob("*.whl"))


def install(wheels, site):
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as files:
            files.extractall(site, [name for name in files.namelist() if not UNUSED.search(name)])
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for package, folder in project["tool"]["setuptools"]["package-dir"].items():
        shutil.copytree(ROOT / folder, site / package, ignore=shutil.ignore_patterns("__pycache__"))


def zipped(folder):
    """Without the sources that were compiled. It is not compressed, as a browser undoes gzip faster than Python."""
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".py":
                archive.writestr(zipfile.ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes())
    return out.getvalue()


def licenses_of(wheels):
    texts = {path.stem: path.read_bytes() for path in sorted((SOURCES / "licenses").iterdir())}
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as files:
            own = dict.fromkeys(files.read(name) for name in files.namelist() if LICENSE.search(name))
        if not any(own):
            sys.exit(f"{wheel.name} has no license to carry.")
        texts[" ".join(wheel.name.split("-")[:2])] = b"\n\n".join(own)
    return {"aba-worksheet": (ROOT / "LICENSE").read_bytes(), **texts}


def policy_for(scripts):
    """No connection of any kind, and no script in the page but these."""
    digests = (base64.b64encode(hashlib.sha256(each.encode()).digest()).decode() for each in scripts)
    allowed = " ".join(f"'sha256-{digest}'" for digest in digests)
    return (
        f"default-src 'none'; connect-src 'none'; script-src {allowed} blob: 'wasm-unsafe-eval'; "
        "worker-src data: blob:; style-src 'unsafe-inline'; font-src data:; img-src data:; "
        "form-action 'none'; base-uri 'none'"
    )


def page_of(parts, licenses):
    support, start, worker, shell = (
        (SOURCES / name).read_text(encoding="utf-8") for name in ("support.js", "start.js", "worker.js", "shell.html")
    )
    assets = ROOT / "templates" / "assets"
    blocks = [f'<script type="text/plain" id="worker">{worker}</script>']
    for name, content in parts.items():
        packed = base64.b64encode(gzip.compress(content, mtime=0)).decode()
        blocks.append(f'<script type="text/plain" data-part="{name}">{packed}</script>')
    return Template(shell).substitute(
        policy=policy_for([support, start, *(each.read_bytes().decode() for each in sorted(assets.glob("*.js")))]),
        icon=base64.b64encode((assets / "icon.svg").read_bytes()).decode(),
        version=runpy.run_path(ROOT / "worksheet" / "version.py")["VERSION"],
        support=support,
        start=start,
        parts="\n".join(blocks),
        licenses="\n".join(
            f"<details><summary>{name}</summary><pre>{html.escape(text.decode(errors='replace'))}</pre></details>"
            for name, text in licenses.items()
        ),
    )


def build(folder):
    print("Getting Pyodide and the pinned packages", flush=True)
    pyodide, wheels, site, library = get_pyodide(folder), get_wheels(folder), folder / "site", folder / "library"
    install(wheels, site)
    shutil.unpack_archive(pyodide / "python_stdlib.zip", library)
    print("Compiling", flush=True)
    run("node", SOURCES / "compile.mjs", pyodide, site, library, folder=folder)
    runtime = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
    parts = {name: (pyodide / name).read_bytes() for name in runtime}
    parts |= {"python_stdlib.zip": zipped(library), "site.zip": zipped(site)}
    return page_of(parts, licenses_of(wheels)).encode()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        content = build(Path(scratch))
    if len(content) > MOST_BYTES:
        sys.exit(f"The file would be {len(content) / 1e6:.1f} MB, above the limit of {MOST_BYTES / 1e6:.0f}.")
    TARGET.parent.mkdir(exist_ok=True)
    TARGET.write_bytes(content)
    print(f"Wrote {TARGET.relative_to(ROOT)}, {len(content) / 1e6:.1f} MB")
