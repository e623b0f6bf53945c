"""The layouts with a row per rating: `long`, and `observer_files`, where the file says who the observer is."""

from ...common.text import id_key, quoted
from ...record.scales import Problem
from ..sheet import Sheet
from .collector import Collector, take_id_columns
from .totals import Totals


def read_long(sheet: Sheet, collector: Collector, observer_name: str | None = None) -> None:
    plan, data = collector.plan, collector.plan.data
    rating_column = sheet.take(data.rating_column, ["rating"], "data.rating_column", required=True) or 0
    observer_column = None
    if observer_name is None:
        observer_column = sheet.take(data.observer_column, ["observer"], "data.observer_column", required=True)
    else:
        collector.observer(observer_name, sheet, rating_column)
    ids = take_id_columns(sheet, plan, required=True)
    totals = Totals(sheet, plan, ids)
    sheet.refuse_data_above([rating_column], plan.is_value)
    sheet.refuse_overflow(plan.is_value)
    wanted = set(map(id_key, data.observers))
    for row in sheet.body:
        name = observer_name if observer_column is None else collector.name_in(sheet, row, observer_column, "observer")
        if name and wanted and id_key(name) not in wanted:
            sheet.skipped.add(row)
        elif name and (unit := collector.unit(sheet, row, ids, once=False)):
            observer = collector.observer(name, sheet, rating_column)
            if observer not in unit.ratings:
                collector.origins.rows[unit, observer] = row
                collector.rate(unit, observer, sheet, row, rating_column)
            elif not plan.is_not_rated(sheet.grid.rows[row][rating_column]):
                first = collector.origins.rows[unit, observer]
                problem = Problem(
                    "duplicate_rating",
                    f"{quoted(name)} rated {unit.name} twice, here and in {sheet.grid.address(first)}.",
                    "Keep the observer's original rating and delete the other row, or correct the unit's id.",
                )
                collector.refuse(unit, sheet, row, rating_column, problem)
    collector.check_decimal_commas(sheet, [rating_column])
    totals.finish(collector, [rating_column])
