import pytest

import playground as pg


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """An export of the preset, which each file's tests may add to."""
    folder = tmp_path_factory.mktemp("native")
    pg.export(pg.Endless(), "native", folder)
    return folder
