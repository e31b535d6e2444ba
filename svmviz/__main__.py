"""``python -m svmviz`` is the same as ``svmviz``."""

from svmviz._cli.main import main

if __name__ == "__main__":
    main()
