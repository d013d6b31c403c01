from turnwright.cli.main import main

main()
