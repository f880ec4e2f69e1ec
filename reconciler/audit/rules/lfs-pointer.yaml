title: Holds a Git LFS pointer
severity: INFO
why: The pointer is installed, not the file that it stands for.
check: 'Nothing: it is lint, and holds no skill.'
remedy: Commit the file itself.

signatures:
  - id: pointer-file
    about: A file is a Git LFS pointer.
    matches:
      - files:
          a.bin: |
            version https://git-lfs.github.com/spec/v1
            size 1
    ignores:
      - files:
          a.bin: |
            version 1
