"""Looks after a corpus's database: logins, backups, upgrades, listing and dropping."""

from compdb.admin.backups import backup, restore
from compdb.admin.databases import drop, summarise, upgrade
from compdb.admin.logins import AdministratorNeededError, login_url

__all__ = [
    "AdministratorNeededError",
    "backup",
    "drop",
    "login_url",
    "restore",
    "summarise",
    "upgrade",
]
