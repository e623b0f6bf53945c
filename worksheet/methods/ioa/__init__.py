"""Percentage interobserver agreement."""

from ..method import Method
from .analysis import analyse
from .data_checks import check_data, warn
from .record import IoaRecord
from .record_checks import check_record
from .result import StudyResult

METHOD = Method(IoaRecord, StudyResult, check_record, check_data, analyse, warn)
