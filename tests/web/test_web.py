"""The guards around the page."""

import io
import socket
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import COUNTS, command, pages_of, record, run, save
from visit import Visit
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from worksheet.web.app import create_app


@pytest.mark.parametrize(("method", "headers", "status"), [
    ("GET", {"Host": "clinic.example"}, 400),
    ("GET", {"Host": "localhost.clinic.example:8765"}, 400),
    ("POST", {"Origin": "http://clinic.example"}, 403),
    ("POST", {"Origin": "http://localhost:9"}, 403),
    ("POST", {"Origin": "null"}, 403),
    ("POST", {"Sec-Fetch-Site": "cross-site"}, 403),
    ("POST", {"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}, 200),
])  # fmt: skip
def test_other_hosts_and_sites_are_refused(method, headers, status):
    response = create_app().test_client().open("/", method=method, headers=headers, data={"draft": "{}"})
    assert response.status_code == status
    assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in response.headers["Content-Security-Policy"]


def test_a_large_upload_is_refused_without_touching_the_disk_or_losing_the_form(monkeypatch):
    fields = {
        "draft": '{"record": {"title": "Kept"}}',
        "uploads": FileStorage(io.BytesIO(b"1" * 50_000_001), "big.csv"),
    }
    _, body = encode_multipart(fields, "edge")
    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", None)
    page = create_app().test_client().post("/", data=body, content_type="multipart/form-data; boundary=edge").text
    assert "above the limit of 50 MB" in page and "Kept" in page


@pytest.mark.parametrize(
    "fields",
    [{}, {"draft": "x"}, {"draft": "{}", "action": '["go", "nowhere"]'}, {"draft": "{}", "action": '["remove", "a"]'}],
)
def test_a_form_that_this_page_did_not_send_is_a_bad_request(fields):
    assert create_app().test_client().post("/", data=fields).status_code == 400


def test_a_path_in_a_record_never_means_a_file_on_the_disk(tmp_path):
    values = record(data={"file": str(save(tmp_path).parent / "data.csv")})
    visit = Visit().drop({"r.yaml": values, "other.csv": COUNTS.replace("1,4,0,0", "1,2,1,1")})
    assert "0.367" in visit.press("show the agreement").said("result")
    assert "0.528" in Visit().drop({"r.yaml": values, "data.csv": COUNTS}).press("show the agreement").said("result")


def test_two_requests_at_once_each_get_their_own_pdf():
    def download(title):
        visit = Visit().drop({"r.yaml": record(title=title), "data.csv": COUNTS}).press("show the agreement")
        return visit.press("The report").press("Download the PDF").file

    titles = ["First probe", "Second probe"]
    with ThreadPoolExecutor(2) as pool:
        pdfs = list(pool.map(download, titles))
    for title, content in zip(titles, pdfs, strict=True):
        assert title in pages_of(content)[0] and run(record(title=title)).report_id in pages_of(content)[0]


def test_a_busy_port_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        done = command("serve", "--no-browser", "--port", busy.getsockname()[1])
    assert (done.returncode, "is busy" in done.stderr) == (2, True)
