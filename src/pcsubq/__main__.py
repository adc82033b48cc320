from pcsubq.cli import main

main()
