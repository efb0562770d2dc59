"""Puts the views, the scripts and the plotting library in one file."""

from collections.abc import Sequence
from typing import Any

import jinja2
from plotly.offline import get_plotlyjs


def page_html(views: Sequence[dict[str, Any]]) -> str:
    loader = jinja2.PackageLoader("blocktune.results.report", ".")
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates.get_template("page.html").render(views=views, plotly=get_plotlyjs())
