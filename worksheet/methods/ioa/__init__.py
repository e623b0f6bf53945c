"""Percentage interobserver agreement."""

from ...display.digits import Digits
from ...display.summary import Summary
from ..method import Method
from .analysis import analyse
from .data_checks import check_data, warn
from .export import tables
from .findings import summarize_agreement
from .key.findings import summarize_accuracy
from .pages import page_parts
from .record import IoaRecord
from .record_checks import check_record
from .result import StudyResult


def summarize(result: StudyResult, show: Digits) -> Summary:
    return (summarize_accuracy if result.has_a_key else summarize_agreement)(result, show)


METHOD = Method(IoaRecord, StudyResult, check_record, check_data, analyse, summarize, page_parts, warn, tables)
