"""A record is written to the byte as libyaml wrote it, so that its report id is the same in every edition."""

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from worksheet.record.writing import to_yaml

PIECES = st.sampled_from(
    ["word", "a longer run of ordinary words", "é", "“", "😀", "李", "1", "yes", "\xa0", *" \n:#'\"\\-\t"]
)
TEXTS = st.lists(PIECES, max_size=30).map("".join) | st.text(max_size=12)
NAMES = st.lists(PIECES, min_size=1, max_size=8).map(lambda pieces: " ".join("".join(pieces).split()) or "x")


@settings(max_examples=400)
@given(
    st.dictionaries(
        NAMES, TEXTS | st.lists(TEXTS | st.dictionaries(NAMES, TEXTS, max_size=2), max_size=2), min_size=1, max_size=3
    )
)
def test_any_record_is_written_as_libyaml_writes_it(values):
    assert to_yaml(values) == yaml.dump(values, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True, width=100)
