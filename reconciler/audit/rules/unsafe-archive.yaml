title: Holds an archive that reaches outside itself
severity: WARN
why: Unpacking it can overwrite or expose any file.
check: List its members without unpacking it.
remedy: Rebuild the archive with relative paths and no links that leave it.

signatures:
  - id: member-leaves
    about: A member's path, or a link, leads out of the archive.
    matches:
      - files: {data.zip: !!binary UEsDBBQAAAAAAAAAIQBL2CHpAwAAAAMAAAAEAAAALi4vYUhpLlBLAQIUAxQAAAAAAAAAIQBL2CHpAwAAAAMAAAAEAAAAAAAAAAAAAACAAQAAAAAuLi9hUEsFBgAAAAABAAEAMgAAACUAAAAAAA==}
    ignores:
      - files: {data.zip: !!binary UEsDBBQAAAAAAAAAIQBL2CHpAwAAAAMAAAABAAAAYUhpLlBLAQIUAxQAAAAAAAAAIQBL2CHpAwAAAAMAAAABAAAAAAAAAAAAAACAAQAAAABhUEsFBgAAAAABAAEALwAAACIAAAAAAA==}
