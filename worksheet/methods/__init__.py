"""One module per method: its record model, its stops and its result."""

from typing import Annotated, get_args

from pydantic import Field

from .base import Record
from .cohen import CohenRecord
from .fleiss import FleissRecord
from .ioa import IoaRecord
from .krippendorff import KrippendorffRecord

AnyRecord = Annotated[FleissRecord | CohenRecord | KrippendorffRecord | IoaRecord, Field(discriminator="method")]
METHODS: dict[str, type[Record]] = {
    get_args(model.model_fields["method"].annotation)[0]: model for model in get_args(get_args(AnyRecord)[0])
}
