"""`normspark refresh` under spark-submit, with the same arguments."""

import sys

from normspark.cli import main

if __name__ == "__main__":
    main(["refresh", *sys.argv[1:]])
