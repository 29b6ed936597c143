import pytest

import playground as pg


@pytest.fixture(scope="package")
def land():
    return pg.Endless()
