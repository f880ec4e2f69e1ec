title: Holds a file that cannot be read
severity: WARN
why: Native code, bytecode, macros, encrypted archives and text in an unknown encoding can hold anything.
check: Where does the file come from, and can you read or rebuild it yourself?
remedy: Ship the source, save text as UTF-8, or leave the file out with `exclude`.

signatures:
  - id: binary
    about: A file is native code, bytecode, a macro or binary data of an unknown kind.
    matches:
      - files: {tool: "\x7FELF\x02\x01\x01\0\0\0"}
    ignores:
      - files: {logo.gif: "GIF89a\x01\0\x01\0"}

  - id: archive
    about: An archive is damaged, encrypted or packed in an unusual way.
    matches:
      - files: {data.zip: "PK\x03\x04\0\0\0\0"}
    ignores:
      - files: {notes.txt: "PK is short for the primary key.\n"}

  - id: active-pdf
    about: A PDF runs a script, launches a program, embeds a file or is encrypted.
    matches:
      - files: {guide.pdf: "%PDF-1.4\n1 0 obj << /S /JavaScript >>\n"}
    ignores:
      - files: {guide.pdf: "%PDF-1.4\n1 0 obj << /Type /Page >>\n"}

  - id: not-utf-8
    about: A text is in no encoding of Unicode. The audit does not guess one, so it has read only the ASCII part.
    matches:
      - files: {notes.txt: !!binary z/Do4uXyLCDs6PAuCg==}
    ignores:
      - files: {notes.txt: "Привет, мир.\n"}
