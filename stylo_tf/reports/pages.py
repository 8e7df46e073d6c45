"""Offline HTML pages, from the templates beside this file."""

import base64
from collections.abc import Mapping
from typing import Any

import jinja2

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("stylo_tf.reports"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render_page(template: str, *, title: str, language: str = "en", **values: object) -> str:
    return _TEMPLATES.get_template(template).render(title=title, language=language, **values)


def figure_page(template: str, title: str, figures: Mapping[str, str], **values: Any) -> str:
    """Figures go in as images, where nothing in them can run or clash with the page."""
    images = {
        name: "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode() for name, svg in figures.items()
    }
    return render_page(template, title=title, images=images, **values)
