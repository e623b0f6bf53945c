"""A PDF that would unpack to fill the memory is refused."""

import base64
import io
import zlib

import pikepdf
import pytest

from worksheet.common.sources import Source
from worksheet.verify import filed, verify

ZEROS = zlib.compress(bytes(3_000_000))
PACKED = {
    "once": (ZEROS, ["/FlateDecode"]),
    "twice": (zlib.compress(ZEROS), ["/FlateDecode", "/FlateDecode"]),
    "as text": (base64.a85encode(ZEROS) + b"~>", ["/ASCII85Decode", "/FlateDecode"]),
    "by runs": (b"\x81\x00" * 700_000, ["/RunLengthDecode"]),
}


@pytest.mark.parametrize("how", PACKED)
def test_a_stream_that_swells_is_refused(how, sample_pdf, monkeypatch):
    monkeypatch.setattr(filed, "MAX_STREAM_BYTES", 2_000_000)
    assert verify(Source("r.pdf", sample_pdf("fleiss"))).status == "verified"
    content, filters = PACKED[how]
    with pikepdf.open(io.BytesIO(sample_pdf("fleiss"))) as pdf:
        pdf.pages[0].Contents = pdf.make_stream(content, Filter=[pikepdf.Name(each) for each in filters])
        pdf.save(out := io.BytesIO(), compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.none)
    assert "unpacks to above the limit" in verify(Source("r.pdf", out.getvalue())).findings[0].message
