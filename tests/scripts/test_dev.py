import pytest

from scripts import dev


@pytest.fixture
def installed_by(tmp_path, monkeypatch):
    def packages(*arguments):
        commands = []
        (tmp_path / "pyvenv.cfg").touch()
        monkeypatch.setattr(dev, "VENV", tmp_path)
        monkeypatch.setattr(dev, "run", lambda *command, **_: commands.append(command))
        monkeypatch.setattr("sys.argv", ["dev.py", *arguments])
        dev.main()
        watched = ("discord.py", "simcord", "asyncpg", "pytest")
        return [name for name in watched if any(each.startswith(name) for each in commands[0])]

    return packages


@pytest.mark.parametrize(
    ("task", "packages"),
    [
        ("run", ["discord.py"]),
        ("verify log.json", ["discord.py"]),
        ("backup copy.db", ["discord.py"]),
        ("install postgres", ["discord.py", "asyncpg"]),
        ("demo", ["discord.py", "simcord"]),
        ("test", ["discord.py", "simcord", "asyncpg", "pytest"]),
    ],
)
def test_a_task_installs_only_what_it_needs(installed_by, task, packages):
    assert installed_by(*task.split()) == packages


def test_an_unknown_extra_is_refused(installed_by):
    with pytest.raises(SystemExit, match="no extra called mysql"):
        installed_by("install", "mysql")
