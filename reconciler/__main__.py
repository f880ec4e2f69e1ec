from reconciler.cli.boundary import main

main()
