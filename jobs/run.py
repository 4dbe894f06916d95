"""`normspark run` under spark-submit, with the same arguments."""

import sys

from normspark.cli import main

if __name__ == "__main__":
    main(["run", *sys.argv[1:]])
