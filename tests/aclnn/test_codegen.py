from aclnn.codegen import c_api, generated_files, orphans


def test_generated_files_are_current():
    files = generated_files()
    stale = [path for path, text in files.items() if not path.exists() or path.read_text() != text]
    assert not stale + orphans(files), "run `make generate`"


def test_only_generated_files_without_a_spec_are_orphans(tmp_path):
    headers, sources = tmp_path / c_api.HEADERS, tmp_path / c_api.SOURCES
    kept, gone = headers / "aclnn_kept.h", [headers / "level2/aclnn_gone.h", sources / "gone.c"]
    for path in kept, *gone:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(c_api.NOTICE)
    (headers / "aclnn_util.h").write_text("/* Not generated. */")
    assert orphans({kept}, tmp_path) == gone
