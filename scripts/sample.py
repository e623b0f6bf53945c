"""Sets everything up, and makes the sample's PDF in demo/."""

from environment import PYTHON, ROOT, prepare, run

prepare(".")
if not (ROOT / "demo" / "record.yaml").exists():
    run(PYTHON, "-m", "worksheet", "new", "demo", "--sample")
run(PYTHON, "-m", "worksheet", "report", "demo/record.yaml")
