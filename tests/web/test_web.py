"""The server's side of the page. test_browser.py drives the page itself."""

import io
import re
import socket
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import COUNTS, SAMPLE_NAMES, SAMPLES, as_bytes, command, pages_of, record, run, save
from lxml import html
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

import worksheet
from worksheet.methods import METHODS
from worksheet.web.app import create_app


@pytest.fixture
def client():
    return create_app().test_client()


def opened(client, files, **fields):
    uploads = [(io.BytesIO(as_bytes(content)), name) for name, content in files.items()]
    return client.post("/open", data={"uploads": uploads, **fields})


def submit(client, page, action, **changes):
    """Post the page's form as a browser would."""
    fields = MultiDict(html.fromstring(page.text).forms[0].form_values())
    for name, value in {"action": action, **changes}.items():
        fields[name] = value
    return client.post("/report", data=fields)


@pytest.mark.parametrize("name", [name for name in SAMPLE_NAMES if name not in ("study", "events")])
def test_nothing_is_lost_on_the_way_through_the_form_or_through_another_method(name, client, tmp_path):
    page = opened(client, {path.name: path.read_bytes() for path in (SAMPLES / name).iterdir()})
    before = worksheet.check(SAMPLES / name / "record.yaml")
    for method in (*METHODS, before.method):
        page = submit(client, page, "refresh", method=method)
    zipfile.ZipFile(io.BytesIO(submit(client, page, "zip").data)).extractall(tmp_path)
    after = worksheet.check(tmp_path / "record.yaml")
    assert (after.record, after.report_id) == (before.record, before.report_id)
    assert b"# A fictional example" in after.source.content


def test_a_key_that_the_form_has_no_field_for_is_kept_in_the_notes(client):
    page = opened(client, {"r.yaml": record(room="Blue")})
    assert 'room: "Blue"' in html.fromstring(page.text).get_element_by_id("notes").value


def test_an_earlier_report_brings_its_record_and_only_on_request_its_data(client, sample_pdf):
    assert "not among those given" in submit(client, opened(client, {"r.pdf": sample_pdf("cohen")}), "check").text
    page = submit(client, opened(client, {"r.pdf": sample_pdf("cohen")}, with_data="on"), "check")
    assert worksheet.check(SAMPLES / "cohen" / "record.yaml").report_id in page.text


def test_last_months_exclusions_give_no_figure_until_they_are_gone_over(client):
    page = opened(client, {"r.yaml": record(exclusions=[{"unit": 7, "reason": "Last month"}])})
    page = submit(client, page, "pdf", uploads=(io.BytesIO(COUNTS.encode()), "new.csv"))
    assert "still those of the earlier record" in page.text
    assert "7 units, 4 ratings each; 1 excluded" in submit(client, page, "check", reviewed="on").text


def test_an_earlier_report_opened_together_with_new_tables_must_be_gone_over_too(client, sample_pdf):
    table = (SAMPLES / "cohen" / "ratings.csv").read_bytes()
    page = opened(client, {"r.pdf": sample_pdf("cohen"), "ratings.csv": table})
    assert "still those of the earlier record" in submit(client, page, "check").text


def test_a_path_in_a_record_never_means_a_file_on_the_disk(client, tmp_path):
    on_disk = str(save(tmp_path).parent / "data.csv")
    page = opened(client, {"r.yaml": record(data={"file": on_disk})})
    for changes in ({}, {"r.data.file": on_disk}):
        answer = submit(client, page, "check", **changes).text
        assert "not among those given" in answer and "0.528" not in answer
    page = opened(client, {"r.yaml": record(data={"file": on_disk}), "data.csv": COUNTS})
    assert "0.5280235988" in submit(client, page, "check").text


@pytest.mark.parametrize("method", METHODS)
def test_every_field_is_labelled_no_design_question_is_answered_and_every_stop_has_a_target(method, client):
    page = submit(client, client.get(f"/report?method={method}"), "check")
    tree = html.fromstring(page.text)
    assert tree.xpath("//input[starts-with(@name, 'r.design')]") and not tree.xpath(
        "//input[starts-with(@name, 'r.design')][@checked]"
    )
    for control in tree.xpath("//input[@type!='hidden'] | //select | //textarea"):
        assert control.label is not None or control.get("aria-label") or control.getparent().tag == "label"
    ids = tree.xpath("//@id")
    assert len(ids) == len(set(ids))
    targets = {link[1:] for link in tree.xpath("//*[@role='alert']//a/@href")}
    assert len(targets) > 10 and targets <= set(ids)


@pytest.mark.parametrize(("method", "headers", "status"), [
    ("GET", {"Host": "clinic.example"}, 400),
    ("GET", {"Host": "localhost.clinic.example:8765"}, 400),
    ("POST", {"Origin": "http://clinic.example"}, 403),
    ("POST", {"Origin": "http://localhost:9"}, 403),
    ("POST", {"Origin": "null"}, 403),
    ("POST", {"Sec-Fetch-Site": "cross-site"}, 403),
    ("POST", {"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}, 200),
])  # fmt: skip
def test_other_hosts_and_sites_are_refused(method, headers, status, client):
    response = client.open("/", method=method, headers=headers)
    assert response.status_code == status
    assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert "unsafe" not in response.headers["Content-Security-Policy"]


def test_a_large_upload_is_refused_without_touching_the_disk_or_losing_the_form(client, monkeypatch):
    _, body = encode_multipart(
        {"shown": "fleiss", "r.title": "Kept", "uploads": FileStorage(io.BytesIO(b"1" * 50_000_001), "big.csv")}, "edge"
    )
    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", None)
    page = client.post("/report", data=body, content_type="multipart/form-data; boundary=edge").text
    assert "above the limit of 50 MB" in page and 'value="Kept"' in page


def test_a_form_that_this_page_did_not_send_is_a_bad_request(client):
    for fields in (
        {},
        {"shown": "fleiss", "action": "add:r.title"},
        {"shown": "fleiss", "method": "x"},
        {"shown": "fleiss", "file:a": "a"},
    ):
        assert client.post("/report", data=fields).status_code == 400


def test_two_requests_at_once_each_get_their_own_pdf():
    app = create_app()

    def download(title):
        client = app.test_client()
        return submit(client, opened(client, {"r.yaml": record(title=title), "data.csv": COUNTS}), "pdf").data

    titles = ["First probe", "Second probe"]
    with ThreadPoolExecutor(2) as pool:
        pdfs = list(pool.map(download, titles))
    for title, content in zip(titles, pdfs, strict=True):
        assert title in pages_of(content)[0] and run(record(title=title)).report_id in pages_of(content)[0]


def test_a_busy_port_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        done = command("serve", "--no-browser", "--port", busy.getsockname()[1])
    assert (done.returncode, "is busy" in done.stderr) == (2, True)


def answer_buttons(page):
    return {
        each.text: each.get("value")
        for each in html.fromstring(page.text).xpath("//button[starts-with(@value, 'answer:')]")
    }


def test_an_answer_is_a_button_and_no_key_is_shown(client):
    table = "Date,RBT,BCBA\n10/5/2026,12,4\n10/12/2026,3,9\n"
    page = submit(client, opened(client, {"r.yaml": record("ioa", title=None), "data.csv": table}), "check")
    assert not re.search(r"\w_\w|data\.\w+_", html.fromstring(page.text).find_class("stopped")[0].text_content())
    page = submit(client, page, answer_buttons(page)['Each "Date" is a session.'], **{"r.title": "Probe"})
    assert "33.3%" in page.text


def test_the_calculators_answers_hold_only_for_their_own_table(client):
    def post(page, **changes):
        return client.post("/", data=dict(html.fromstring(page.text).forms[0].form_values()) | changes)

    table = "Clip,X,Y\nExample,A,A\n1,A,A\n2,B,B\n3,A,B\n"
    page = client.post("/", data={"layout": "ratings", "pasted": table})
    page = post(page, action=next(iter(answer_buttons(page).values())))
    assert "3 units" in page.text and "3 units" in post(page, action="refresh").text
    assert answer_buttons(post(page, action="refresh", pasted=table + "4,B,B\n"))
