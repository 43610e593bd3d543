import pytest

from cogs.app.settings import BadSettings, load_settings

SETTINGS = "# Café\r\nRATE_LIMIT=7\r\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "content",
    [
        SETTINGS.encode("utf-16"),
        SETTINGS.encode("cp1252"),
        SETTINGS.encode() + "LOG_LEVEL=DEBUG\r\n".encode("utf-16-le"),
    ],
    ids=["PowerShell's >", "ANSI", "PowerShell's >>"],
)
def test_an_env_file_in_another_encoding_is_named(tmp_path, content):
    (tmp_path / ".env").write_bytes(content)
    with pytest.raises(BadSettings, match=r"\.env is not UTF-8 text.*\n.*set Encoding to UTF-8"):
        load_settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_either_of_notepads_utf8s_is_read(tmp_path, encoding):
    (tmp_path / ".env").write_bytes(SETTINGS.encode(encoding))
    assert load_settings().rate_limit == 7


def test_an_env_file_that_notepad_renamed_is_pointed_out(tmp_path, caplog):
    (tmp_path / ".env.txt").write_text("RATE_LIMIT=7")
    assert load_settings().rate_limit == 240
    assert "Rename it to .env" in caplog.text
