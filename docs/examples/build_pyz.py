"""Write purereg.pyz, the whole program as one file, into the current folder."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

root = Path(__file__).resolve().parents[2]
with ZipFile("purereg.pyz", "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
    for path in sorted(root.glob("purereg/**/*.py")):
        archive.write(path, path.relative_to(root))
    # The entry that zipapp writes would lose the exit status.
    archive.writestr("__main__.py", "from purereg.cli import main\nraise SystemExit(main())\n")
