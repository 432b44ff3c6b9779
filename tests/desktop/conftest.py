import pytest


@pytest.fixture(autouse=True)
def no_settings_file_or_rig(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LIGRETTO_RIG", raising=False)
