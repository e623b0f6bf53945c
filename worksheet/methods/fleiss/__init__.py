"""Fleiss' kappa."""

from ..method import Method
from .checks import check_data, check_record
from .record import FleissRecord
from .result import FleissResult, analyse

METHOD = Method(FleissRecord, FleissResult, check_record, check_data, analyse)
