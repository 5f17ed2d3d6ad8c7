"""Release 0.3.0. Its statements are in the folder `0003`, a file for each topic, in order."""

from pathlib import Path

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for path in sorted(Path(__file__).with_name(revision).glob("*.sql")):
        script = path.read_text(encoding="utf-8")
        op.get_bind().exec_driver_sql(script, execution_options={"no_parameters": True})
