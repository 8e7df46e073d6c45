"""How a result looks in a notebook: its summary and figures inline, and its tables as data frames."""

import base64
import html
import importlib
from typing import Any, ClassVar

from stylo_tf.errors import InputError


class Displayed:
    """`report` names a module with `as_text`, `figures` and `tables`, each a function of the result.

    It is named and not imported, since reports depend on results, and load Matplotlib.
    """

    report: ClassVar[str]

    def to_frame(self, table: str | None = None) -> Any:
        """One of the tables that `--tables` writes, by default the first, as a pandas DataFrame."""
        tables = importlib.import_module(self.report).tables(self)
        if (name := table or next(iter(tables))) not in tables:
            raise InputError(name, "no such table", f"Choose one of: {', '.join(tables)}")
        import pandas

        return pandas.DataFrame(list(tables[name].rows), columns=list(tables[name].header))

    def _repr_html_(self) -> str:
        report = importlib.import_module(self.report)
        images = (
            f'<img alt="{html.escape(name)}" src="data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}">'
            for name, svg in report.figures(self).items()
        )
        return f'<pre style="white-space: pre-wrap">{html.escape(report.as_text(self))}</pre>{"".join(images)}'
