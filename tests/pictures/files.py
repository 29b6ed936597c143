"""Where the pictures go, and the examples that some of them show."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
PICTURES = ROOT / "docs" / "pictures"


def first_example(page):
    """A picture of the page's own code cannot differ from it."""
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    return text.split("```python\n")[1].split("```")[0]
