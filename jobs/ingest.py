"""`normspark ingest` under spark-submit, with the same arguments."""

import sys

from normspark.cli import main

if __name__ == "__main__":
    main(["ingest", *sys.argv[1:]])
