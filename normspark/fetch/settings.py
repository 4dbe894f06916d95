"""Where downloads come from, and how hard to try."""

from typing import Annotated

from pydantic import Field, StringConstraints

from normspark.settings import Settings

BaseUrl = Annotated[str, StringConstraints(pattern=r"^https?://[^\s/]+(/\S*)?$")]


class FetchSettings(Settings):
    pubmed_url: BaseUrl = Field(
        "https://ftp.ncbi.nlm.nih.gov/pubmed", description="Holds `baseline/` and `updatefiles/`"
    )
    ncbi_url: BaseUrl = Field("https://ftp.ncbi.nlm.nih.gov", description="Holds `gene/` and `pub/taxonomy/`")
    mesh_url: BaseUrl = Field(
        "https://nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/xmlmesh", description="Lists `descYYYY.gz`"
    )
    github_url: BaseUrl = Field(
        "https://raw.githubusercontent.com", description="Serves the pinned corpora as OWNER/REPO/COMMIT/PATH"
    )
    newest: int | None = Field(
        None, ge=1, description="Mirror only the last N baseline files, and no updates: a partial mirror"
    )
    update: bool = Field(
        False, description="Download MeSH, the taxdump and the gene files again, which retrains their models"
    )
    connections: int = Field(2, ge=1, le=8, description="Files downloaded at once")
    retries: int = Field(6, ge=0, le=50, description="Further attempts at each file")
    backoff: float = Field(2.0, ge=0, description="Seconds before the first retry; doubles with each")
    timeout: float = Field(60.0, gt=0, description="Seconds of silence after which a connection is dropped")
