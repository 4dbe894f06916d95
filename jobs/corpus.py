"""`normspark corpus` under spark-submit, with the same arguments."""

import sys

from normspark.cli import main

if __name__ == "__main__":
    main(["corpus", *sys.argv[1:]])
