"""The result of `explore`."""

from stylo_tf.exploration.choices import DISTANCES
from stylo_tf.exploration.results import Exploration, Placement
from stylo_tf.reports.tables import Table, matrix_table, paragraphs, records_table, warning_lines

_CAVEAT = "Every text has a nearest neighbour. Genre, period and narrator draw texts together as authors do."
_WEAK_SILHOUETTE = 0.1


def _summary(result: Exploration) -> str:
    settings = result.settings
    unit = (
        settings["features"] if settings["ngrams"] == 1 else f"{settings['features'][:-1]} {settings['ngrams']}-grams"
    )
    clusters = len({text.cluster for text in result.texts})
    distinct = "hardly distinct, " if result.silhouette < _WEAK_SILHOUETTE else ""
    lines = [
        f"{len(result.texts):,} {'samples' if settings['sample_words'] else 'texts'}, by "
        f"{DISTANCES[settings['distance']]} on {len(result.features):,} {unit}: "
        f"{clusters} clusters ({distinct}silhouette {result.silhouette:.2f})."
    ]
    if result.rand_index is not None:
        groups = {text.name: text.group or text.name for text in result.texts}
        alike = sum(groups[text.name] == groups[text.nearest] for text in result.texts)
        lines.append(
            f"Their names give {len(set(groups.values()))} groups. {alike} are nearest to one of their own group, and "
            f"as many clusters as groups have an adjusted Rand index of {result.rand_index:.2f} (1 is a perfect match)."
        )
    return "\n".join(lines)


def _neighbour_table(result: Exploration) -> Table:
    rows = [
        (text.name, text.cluster, text.nearest, f"{text.distance:.3f}", f"{text.steadiness:.0%}")
        for text in sorted(result.texts, key=lambda text: text.cluster)
    ]
    return Table(("Text", "Cluster", "Nearest", "Distance", "Steadiness"), rows)


def _note(result: Exploration) -> str:
    return f"Steadiness is the share of the sweep's {result.trees} settings with the same nearest text. {_CAVEAT}"


def as_text(result: Exploration) -> str:
    return paragraphs(_summary(result), _neighbour_table(result).text(), _note(result), warning_lines(result.warnings))


def placement_table(result: Exploration) -> Table:
    return records_table(Placement, result.texts)


def tables(result: Exploration) -> dict[str, Table]:
    names, components = result.names, ("pc1", "pc2")
    return {
        "texts": placement_table(result),
        "distances": matrix_table("text", names, names, result.distances),
        "frequencies": matrix_table("text", names, result.features, result.frequencies),
        "pca": matrix_table("text", names, components, result.pca.coordinates),
        "loadings": matrix_table("feature", result.features, components, result.pca.loadings),
        "variance": matrix_table(
            "component", components, ["explained_variance"], result.pca.explained_variance[:, None]
        ),
        "mds": matrix_table("text", names, ("x", "y"), result.mds),
        # Gephi knows these headings.
        "edges": Table(
            ("Source", "Target", "Weight", "Type"),
            [(edge.source, edge.target, edge.weight, "Undirected") for edge in result.edges],
        ),
        "nodes": Table(
            ("Id", "Label", "group", "cluster"),
            [(text.name, text.name, text.group, text.cluster) for text in result.texts],
        ),
    }


def newick_files(result: Exploration) -> dict[str, str]:
    return {"dendrogram.nwk": result.newick(), "consensus.nwk": result.newick(consensus=True)}


def figures(result: Exploration) -> dict[str, str]:
    from stylo_tf.reports.exploration.figures import loadings_plot, map_plot, tree_plot

    scale = f"{DISTANCES[result.settings['distance']]}, {result.settings['linkage'].capitalize()} linkage"
    shares = enumerate(result.pca.explained_variance, start=1)
    components = [f"Component {number} ({share:.1%} of the variance)" for number, share in shares]
    return {
        "dendrogram": tree_plot(result, result.dendrogram, scale),
        "consensus": tree_plot(result, result.consensus, None),
        "pca": map_plot(result, result.pca.coordinates, components),
        "loadings": loadings_plot(result, components),
        "mds": map_plot(result, result.mds, ["First dimension", "Second dimension"]),
    }


def as_html(result: Exploration, drawn: dict[str, str]) -> str:
    from stylo_tf.reports.pages import figure_page

    values = {"summary": _summary(result), "neighbours": _neighbour_table(result), "note": _note(result)}
    return figure_page("exploration.html", "How the texts lie", drawn, result=result, **values)
