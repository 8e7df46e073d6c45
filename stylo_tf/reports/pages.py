"""Offline HTML pages, from the templates beside this file."""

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
