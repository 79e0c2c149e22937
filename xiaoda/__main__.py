from xiaoda.cli.app import main

main()
