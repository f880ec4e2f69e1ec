"""The task database's formats. A new database is made by taking every step, as an old one takes those it lacks."""

_FORMAT_1 = (
    """CREATE TABLE tasks (number INTEGER PRIMARY KEY, id TEXT UNIQUE NOT NULL, worker TEXT NOT NULL,
        status TEXT NOT NULL, cancelling INTEGER NOT NULL DEFAULT 0, data TEXT NOT NULL)""",
    "CREATE TABLE turns (task TEXT, number INTEGER, open INTEGER, data TEXT NOT NULL, PRIMARY KEY (task, number))",
    "CREATE TABLE manifests (task TEXT PRIMARY KEY, data TEXT NOT NULL)",
    "CREATE TABLE log (number INTEGER PRIMARY KEY, task TEXT NOT NULL, data TEXT NOT NULL)",
    "CREATE TABLE conversations (worker TEXT, declared TEXT, current TEXT NOT NULL, PRIMARY KEY (worker, declared))",
    """CREATE TABLE sessions (conversation TEXT, transport TEXT, id TEXT NOT NULL,
        PRIMARY KEY (conversation, transport))""",
    "CREATE TABLE ad_hoc_workers (id TEXT PRIMARY KEY, data TEXT NOT NULL)",
    "CREATE INDEX tasks_by_worker ON tasks (worker)",
    "CREATE INDEX open_turns ON turns (task) WHERE open",
    "CREATE INDEX log_by_task ON log (task)",
)

SUM_UP_TURNS = """UPDATE tasks SET (tokens, cost_usd) = (
    SELECT
        total(json_extract(data, '$.usage.total_tokens'))
            + total(json_extract(data, '$.delegated_usage.total_tokens'))
            + total(json_extract(data, '$.judge_usage.total_tokens')),
        sum(json_extract(data, '$.cost_usd'))
    FROM turns WHERE task = tasks.id)"""


def _count(row: str, sign: str) -> str:
    """Add a row of `tasks` to the totals, or take it away. `priced` counts the tasks whose cost is known."""
    return f"""INSERT INTO totals VALUES ({row}.worker, {row}.status, {sign}1, {sign}{row}.tokens,
        {sign}coalesce({row}.cost_usd, 0), {sign}({row}.cost_usd IS NOT NULL))
        ON CONFLICT (worker, status) DO UPDATE SET tasks = tasks + excluded.tasks, tokens = tokens + excluded.tokens,
        cost_usd = cost_usd + excluded.cost_usd, priced = priced + excluded.priced;"""


_FORMAT_2 = (
    "ALTER TABLE tasks ADD created_at TEXT",
    "ALTER TABLE tasks ADD ended_at TEXT",
    "ALTER TABLE tasks ADD conversation TEXT",
    "ALTER TABLE tasks ADD tokens INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE tasks ADD cost_usd REAL",
    # A task is in its worker's queue while it has a ticket.
    "ALTER TABLE tasks ADD place INTEGER",
    "ALTER TABLE tasks ADD ticket TEXT",
    # Interrupted because its process died, and not by Ctrl-C.
    "ALTER TABLE tasks ADD orphaned INTEGER NOT NULL DEFAULT 0",
    """UPDATE tasks SET created_at = json_extract(data, '$.created_at'), ended_at = json_extract(data, '$.ended_at'),
        conversation = json_extract(data, '$.brief.conversation')""",
    SUM_UP_TURNS,
    "CREATE INDEX tasks_by_status ON tasks (status, worker, created_at)",
    "CREATE INDEX tasks_by_time ON tasks (created_at, number, worker, status, tokens, cost_usd)",
    "CREATE INDEX tasks_by_end ON tasks (worker, ended_at)",
    "CREATE INDEX tasks_by_conversation ON tasks (conversation, worker)",
    """CREATE TABLE totals (worker TEXT, status TEXT, tasks INTEGER NOT NULL, tokens INTEGER NOT NULL,
        cost_usd REAL NOT NULL, priced INTEGER NOT NULL, PRIMARY KEY (worker, status))""",
    """INSERT INTO totals SELECT worker, status, count(*), sum(tokens), total(cost_usd), count(cost_usd)
        FROM tasks GROUP BY worker, status""",
    f"CREATE TRIGGER task_added AFTER INSERT ON tasks BEGIN {_count('new', '+')} END",
    f"CREATE TRIGGER task_dropped AFTER DELETE ON tasks BEGIN {_count('old', '-')} END",
    f"""CREATE TRIGGER task_changed AFTER UPDATE OF status, tokens, cost_usd ON tasks
        BEGIN {_count("old", "-")} {_count("new", "+")} END""",
    "CREATE TABLE requests (key TEXT PRIMARY KEY, digest TEXT NOT NULL, subject TEXT NOT NULL, at TEXT NOT NULL)",
)

STEPS = (_FORMAT_1, _FORMAT_2)
