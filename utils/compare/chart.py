"""Speed-ups as an SVG bar chart, on a logarithmic scale that starts its bars at 1x."""

import math

from .results import Row, mean_ratio

WIDTH, LEFT, RIGHT, LINE = 760, 190, 60, 17
WIN, LOSS, INK, GRID = "#2a6fb0", "#c8442c", "#222", "#ddd"


def _text(x: float, y: float, words: str, anchor: str = "start", weight: str = "normal") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" font-weight="{weight}">{words}</text>'


def chart(title: str, groups: dict[str, list[Row]]) -> str:
    ratios = [1.0, 2.0, *(row.ratio for rows in groups.values() for row in rows)]
    low, high = math.floor(math.log2(min(ratios))), math.ceil(math.log2(max(ratios)))
    height = LINE * (4 + sum(len(rows) + 2 for rows in groups.values()))

    def x_of(ratio: float) -> float:
        return LEFT + (WIDTH - LEFT - RIGHT) * (math.log2(ratio) - low) / (high - low)

    parts = [f'<rect width="{WIDTH}" height="{height}" fill="white"/>', _text(10, 1.3 * LINE, title, weight="bold")]
    for power in range(low, high + 1):
        x = x_of(2.0**power)
        colour = INK if power == 0 else GRID
        parts.append(f'<path d="M{x:.0f} {3.4 * LINE:.0f}V{height - LINE}" stroke="{colour}"/>')
        parts.append(_text(x, 3 * LINE, f"{2.0**power:g}x", "middle"))

    y = 2.5 * LINE
    for name, rows in groups.items():
        y += 2 * LINE
        parts.append(_text(LEFT - 8, y, name, "end", "bold"))
        parts.append(_text(x_of(1) + 5, y, f"geometric mean {mean_ratio(rows):.2f}x", weight="bold"))
        for row in sorted(rows, key=lambda row: -row.ratio):
            y += LINE
            start, end = sorted((x_of(1), x_of(row.ratio)))
            colour = WIN if row.ratio >= 1 else LOSS
            parts.append(
                f'<rect x="{start:.1f}" y="{y - 10:.0f}" width="{end - start:.1f}" height="12" fill="{colour}"/>'
            )
            parts += [_text(LEFT - 8, y, row.workload, "end"), _text(end + 5, y, f"{row.ratio:.2f}x")]

    style = f'font-family="sans-serif" font-size="12" fill="{INK}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" {style}>'
    return "\n".join([opening, f"<title>{title}</title>", *parts, "</svg>\n"])
