from aclnn.codegen.files import ENTRY_POINTS, NOTICE, PAGES, generated_files, orphans


def test_generated_files_are_current():
    files = generated_files()
    stale = [path for path, text in files.items() if not path.exists() or path.read_text() != text]
    assert not stale + orphans(files), "run `make generate`"


def test_only_generated_files_without_a_family_are_orphans(tmp_path):
    kept, gone = tmp_path / PAGES / "kept.md", tmp_path / ENTRY_POINTS / "gone.c"
    for path in kept, gone:
        path.parent.mkdir(parents=True)
        path.write_text(NOTICE)
    (tmp_path / PAGES / "notes.md").write_text("Not generated.")
    assert orphans({kept}, tmp_path) == [gone]
