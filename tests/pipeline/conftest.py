import pytest

from normspark.pipeline.session import spark_session


@pytest.fixture(scope="session")
def spark():
    """One embedded Spark for the whole test run. Commands run in this process use it too."""
    with spark_session("local[2]") as session:
        session.conf.set("spark.sql.shuffle.partitions", "2")
        yield session
