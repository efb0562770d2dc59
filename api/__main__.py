from blocktune.cli import main

main()
