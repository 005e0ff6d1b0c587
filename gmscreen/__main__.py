import sys

if sys.argv[1:] == ["--child-process"]:
    from gmscreen.importing.child import serve

    serve()
else:
    from gmscreen.cli import main

    raise SystemExit(main())
