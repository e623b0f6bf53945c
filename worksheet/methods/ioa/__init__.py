"""Percentage interobserver agreement."""

from ..method import Method
from .checks import check_data, check_record
from .findings import summarize
from .pages import page_parts
from .record import IoaRecord
from .result import IoaResult, analyse

METHOD = Method(IoaRecord, IoaResult, check_record, check_data, analyse, summarize, page_parts)
