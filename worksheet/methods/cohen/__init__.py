"""Cohen's kappa and weighted kappa."""

from ..method import Method
from .checks import check_data, check_record
from .record import CohenRecord
from .result import CohenResult, analyse

METHOD = Method(CohenRecord, CohenResult, check_record, check_data, analyse)
