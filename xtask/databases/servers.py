"""Private PostgreSQL and MySQL servers, which live in a temporary folder and listen only on a socket in it."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cases import ROOT

# Neither server will run as root.
USER = "nobody" if os.geteuid() == 0 else None


def program(name: str, package: str) -> Path:
    """An installed program, or else conda-forge's, fetched into the target folder."""
    fetched = ROOT / "target/databases" / package
    folders = [os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin")), str(fetched / "bin")]
    if found := shutil.which(name, path=os.pathsep.join(folders)):
        return Path(found).resolve()
    if not shutil.which("micromamba"):
        raise SystemExit(f"{name} is not installed; install it, or install micromamba so that it can be fetched")
    subprocess.run(["micromamba", "create", "-y", "-q", "-p", fetched, "-c", "conda-forge", package], check=True)
    return fetched / "bin" / name


@contextmanager
def home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        if USER:
            shutil.chown(folder, USER)
        yield Path(folder)


@contextmanager
def serving(folder: Path, create: list[str], serve: list[str], socket: Path) -> Iterator[None]:
    log = folder / "log"
    with log.open("w") as out:
        subprocess.run(create, user=USER, cwd=folder, stdout=out, stderr=out, check=False)
        server = subprocess.Popen(serve, user=USER, cwd=folder, stdout=out, stderr=out)
    try:
        while not (socket.exists() and "ready" in log.read_text()):
            if server.poll() is not None:
                raise SystemExit(f"{serve[0]} did not start:\n{log.read_text()}")
            time.sleep(0.2)
        yield
    finally:
        server.terminate()
        server.wait()


@contextmanager
def postgres() -> Iterator[Path]:
    """Gives the folder of the socket."""
    initdb = program("initdb", "postgresql")
    with home() as folder:
        create = [str(initdb), "-D", "data", "-U", "xigua", "-E", "UTF8", "--locale=C", "--no-sync"]
        serve = [str(initdb.with_name("postgres")), "-D", "data", "-k", str(folder), "-h", "", "-p", "5432", "-F"]
        with serving(folder, create, serve, folder / ".s.PGSQL.5432"):
            yield folder


@contextmanager
def mysql() -> Iterator[Path]:
    """Gives the socket."""
    with home() as folder:
        socket = folder / "socket"
        mysqld = [str(program("mysqld", "mysql-server")), "--no-defaults", f"--datadir={folder / 'data'}"]
        serve = [*mysqld, f"--socket={socket}", "--skip-networking", "--mysqlx=OFF", "--skip-log-bin"]
        with serving(folder, [*mysqld, "--initialize-insecure"], serve, socket):
            yield socket
