from aclnn.codegen.files import generated_files, orphans

files = generated_files()
for path, text in files.items():
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        print(f"wrote {path}")
for path in orphans(files):
    path.unlink()
    print(f"removed {path}")
