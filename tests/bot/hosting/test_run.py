import ssl

import aiohttp
import pytest

from bot.config import FixedSettings, SettingsError
from bot.hosting.run import run


def test_missing_certificates_are_named_as_the_cause(tmp_path, monkeypatch):
    def fail_as_aiohttp_does(work):
        cause = ssl.SSLCertVerificationError()
        cause.verify_message = "unable to get local issuer certificate"
        raise aiohttp.ClientConnectorCertificateError(None, cause)

    monkeypatch.setattr("bot.hosting.run.run_until_stopped", fail_as_aiohttp_does)
    monkeypatch.setattr("bot.hosting.run.start_log", lambda *arguments: None)
    with pytest.raises(SettingsError, match=r"local issuer certificate.*ca-certificates"):
        run(FixedSettings(discord_token="not-a-token", database=tmp_path / "parlour.db"))
