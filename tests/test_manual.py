"""The notebooks and the docs run, their links hold, and the generated tables are current."""

import re
from pathlib import Path

import nbformat
import pytest
from jupyter_client import KernelManager
from nbclient import NotebookClient

import playground as pg
from tests.manual import DOCS, TABLES

ROOT = Path(__file__).parent.parent
PYTHON_BLOCK = re.compile(r"```python\n(.*?)```", re.DOTALL)
SLOW_PAGES = "arenas.md", "in-game.md"
PAGES = [
    pytest.param(page, marks=[pytest.mark.slow] * (page.name in SLOW_PAGES))
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
    if PYTHON_BLOCK.search(page.read_text("utf-8"))
]


@pytest.fixture(scope="module")
def kernel():
    """One for all the notebooks, since starting it takes longer than most of them."""
    manager = KernelManager()
    manager.start_kernel()
    yield manager
    manager.shutdown_kernel(now=True)


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_notebook_runs_and_shows_something_live(path, kernel, tmp_path):
    notebook = nbformat.read(path, 4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "commit notebooks cleared"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(f"%reset -f\n%cd -q {tmp_path}"))
    NotebookClient(notebook, kernel, timeout=300).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert any(
        "application/vnd.holoviews_exec.v0+json" in output.get("data", {}) for output in outputs
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_code_in_the_docs_runs_and_its_assertions_hold(page, tmp_path, monkeypatch, own_kinds):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(PYTHON_BLOCK.findall(page.read_text("utf-8"))), names := {})
    if "page" in names:
        assert names["page"].get_root().children


@pytest.mark.parametrize("name", TABLES)
def test_the_generated_tables_are_current(name):
    assert (DOCS / name).read_text("utf-8") == TABLES[name](), "run python -m tests.manual"


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda at: at.name
)
def test_a_page_has_a_picture_and_its_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    assert "![" in text or "```mermaid" in text
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in titles]


def test_the_manual_names_every_public_member_of_a_world():
    page = (ROOT / "docs" / "library.md").read_text("utf-8")
    members = [name for name in dir(pg.generate()) if not name.startswith("_")]
    assert [name for name in members if not re.search(rf"`(world\.)?{name}\b", page)] == []
