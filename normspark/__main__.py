from normspark.cli import main

main()
