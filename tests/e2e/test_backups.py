"""The running bot makes its own backups."""

import pytest


@pytest.mark.settings(backups=2)
async def test_it_backs_up_each_day_and_keeps_as_many_as_it_is_told(club):
    await club.env.advance_time(3 * 86400 + 60)
    backups = sorted(each.name for each in club.settings.database.parent.glob("*.backup-*"))
    assert backups == ["parlour.db.backup-2026-01-03", "parlour.db.backup-2026-01-04"]
