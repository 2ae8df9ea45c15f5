"""For the page: chips, the edits of a formula on the bench, and those of a saved shelf."""

from attar.api.formulas import read_any
from attar.domain.product import asked_product
from attar.formula.worksheet import Worksheet, alerts_by_line, matched_timelines, worksheet_of
from attar.language.chips import Correction, Place, chips_of, corrected
from attar.notebook.bottles import REPAIRS, Field, bottles_of, edited_rows, merged_rows
from attar.notebook.stored import received_recipe, with_stock_of
from attar.search.line_edits import add_line, dilute_line, remove_line, set_amount, swap_line
from attar.shelf.listing import holding_of, typable_names

__all__ = [
    "REPAIRS", "Correction", "Field", "Place", "Worksheet", "add_line", "alerts_by_line",
    "asked_product", "bottles_of", "chips_of", "corrected", "dilute_line", "edited_rows",
    "holding_of", "matched_timelines", "merged_rows", "read_any", "received_recipe", "remove_line",
    "set_amount", "swap_line", "typable_names", "with_stock_of", "worksheet_of",
]  # fmt: skip
