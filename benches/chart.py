"""Draws docs/speed.svg from the copy tables of docs/performance.md."""

from html import escape
from pathlib import Path

DOCS = Path(__file__).parent.parent / "docs"
LABEL_WIDTH, ROW_HEIGHT, PIXELS_PER_MEMCPY, LONGEST = 270, 26, 25, 15.0
STRIDA, PEER, INK = "#0072b2", "#e69f00", "#808080"


def ratios() -> list[tuple[str, float, float]]:
    """Each job that has a target, with strida's ratio and the best other crate's."""
    jobs, in_copy_table = [], False
    for line in (DOCS / "performance.md").read_text().splitlines():
        cells = [cell.strip() for cell in line.strip("|").split("|")]
        if cells[0] == "Job":
            in_copy_table = "strided-perm" in cells
        elif in_copy_table and len(cells) > 5 and "×" in cells[2]:
            peers = [float(cell.rstrip("×")) for cell in cells[5:] if cell]
            name = cells[0].replace("`", "") if "`" in cells[0] else f"permutations, {cells[0]}"
            jobs.append((name, float(cells[3].rstrip("×")), min(peers)))
    return jobs


def bar(y: int, ratio: float, colour: str) -> str:
    width = min(ratio, LONGEST) * PIXELS_PER_MEMCPY
    return (
        f'<rect x="{LABEL_WIDTH}" y="{y}" width="{width:.0f}" height="10" fill="{colour}"/>'
        f'<text x="{LABEL_WIDTH + width + 4:.0f}" y="{y + 9}" font-size="10">{ratio:.1f}×</text>'
    )


def main() -> None:
    jobs = ratios()
    parts = [
        (
            f'<text x="{LABEL_WIDTH}" y="16">Time ÷ memcpy: <tspan fill="{STRIDA}">strida</tspan> above, '
            f'<tspan fill="{PEER}">best other crate</tspan> below</text>'
        )
    ]
    for row, (name, ours, theirs) in enumerate(jobs, start=1):
        y = row * ROW_HEIGHT
        parts.append(f'<text x="{LABEL_WIDTH - 8}" y="{y + 14}" text-anchor="end">{escape(name)}</text>')
        parts += [bar(y, ours, STRIDA), bar(y + 11, theirs, PEER)]
    size = f'width="690" height="{(len(jobs) + 1) * ROW_HEIGHT + 4}"'
    style = f'font-family="sans-serif" font-size="12" fill="{INK}"'
    svg = "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>', *parts, "</svg>\n"])
    (DOCS / "speed.svg").write_text(svg)


if __name__ == "__main__":
    main()
