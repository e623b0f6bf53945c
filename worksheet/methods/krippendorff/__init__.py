"""Krippendorff's alpha."""

from ..method import Method
from .checks import check_data, check_record
from .record import KrippendorffRecord
from .result import AlphaResult, analyse

METHOD = Method(KrippendorffRecord, AlphaResult, check_record, check_data, analyse)
