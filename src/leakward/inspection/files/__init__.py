"""Personal data in files: which to read, their bytes as text, and that text searched a piece at a time."""

from leakward.inspection.files.decoding import check_encoding
from leakward.inspection.files.listing import STANDARD_INPUT, list_files
from leakward.inspection.files.search import search_file

__all__ = ["STANDARD_INPUT", "check_encoding", "list_files", "search_file"]
