import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection


@contextmanager
def serving(site, *flags):
    command = [sys.executable, "-m", "site_builder", "serve", site.root, "--port", "0", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            port = next(
                m[1] for line in process.stderr if (m := re.search(r"127.0.0.1:(\d+)", line))
            )

            def get(path, **headers):
                connection = HTTPConnection("127.0.0.1", int(port), timeout=30)
                connection.request("GET", path, headers=headers)
                reply = connection.getresponse()
                return reply.status, reply.read().decode(errors="replace")

            yield get, process.stderr.readline
        finally:
            process.send_signal(signal.SIGINT)
            process.wait(30)


def test_edits_reload_and_errors_show_until_they_are_fixed(site):
    site.write("content/a.md", "first")
    with serving(site) as (get, next_message):
        version = get("/.mazesite-version")[1]
        assert version in get("/a.html")[1]
        site.write("content/a.md", "$\\oops{<b>}$")
        assert "bad TeX" in next_message()
        assert "fix:" in next_message()
        assert "&lt;b&gt;" in get("/a.html")[1]
        site.write("content/a.md", "second")
        assert "wrote" in next_message()
        assert "second" in get("/a.html")[1]
        assert "bad TeX" not in get("/a.html")[1]
        assert get("/.mazesite-version")[1] != version
    assert "mazesite-version" not in site.page("a.html")


def test_only_the_site_is_served_and_hidden_work_stays_out_of_the_output(site):
    site.write("content/mazes/small.md", "---\nsolutions: hidden\n---\n")
    with serving(site, "--hidden") as (get, _):
        assert [get(path)[0] for path in ("/", "/mazes/small", "/mazes/small/bfs.gif")] == [
            200,
            301,
            200,
        ]
        for path in (
            "/gone",
            "/.mazesite-manifest.json",
            "/../site.toml",
            "/%2e%2e/.mazesite-cache/",
        ):
            assert get(path)[0] == 404
        assert get("/", Host="example.org")[0] == 403
    assert not site.out.exists()
