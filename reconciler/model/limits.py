"""The most that we read. Each limit is far above real use; past one, input is refused by name."""

MIB = 1024 * 1024

FILES_PER_SKILL = 5_000
BYTES_PER_SKILL = 64 * MIB
PATH_DEPTH = 32
PATH_BYTES = 768
LINK_BYTES = 4_096
BYTES_PER_ATTACHMENT = 1 * MIB  # a persona, or a cron job's script

YAML_BYTES = 8 * MIB
YAML_DEPTH = 64
YAML_NODES = 500_000  # counted after aliases are expanded

FRONTMATTER_BYTES = 256 * 1024
FRONTMATTER_NODES = 20_000

REPORT_BYTES = 4 * MIB
REPORT_ENTRIES = 10_000  # in each of its lists
REPORT_TEXT = 1_000  # characters
REPORTS = 100_000  # in one place
