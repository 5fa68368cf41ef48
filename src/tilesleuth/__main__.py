from tilesleuth.cli.main import main

main()
