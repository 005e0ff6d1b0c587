import subprocess
import unicodedata

from pypdf import PdfReader


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pdf_text(path):
    pages = (page.extract_text() for page in PdfReader(path).pages)
    return " ".join(unicodedata.normalize("NFKC", " ".join(pages)).split())
