"""The pages' files and addresses, as a cache or a program meets them."""

import io
import re
import shutil

from PIL import Image

from tilesleuth.server.pages import ADDRESSES, WEB
from tilesleuth.server.site import Site

AS_A_BROWSER = {"Accept": "text/html,*/*"}


def test_a_page_names_only_files_of_its_own_version(serve):
    http = serve().http
    page = http.get("/")
    version = page.headers["tilesleuth-version"]
    assert page.headers["cache-control"] == "no-cache"
    assert http.get("/", headers={"If-None-Match": page.headers["etag"]}).status_code == 304
    assert set(re.findall(r'"/static/([^/"]+)', page.text)) == {version}
    assert "immutable" in http.get(f"/static/{version}/js/main.js").headers["cache-control"]
    assert http.get("/static/js/main.js").headers["cache-control"] == "no-cache"
    gone = http.get(f"/static/{'0' * 12}/js/main.js")
    assert (gone.status_code, gone.headers["cache-control"]) == (404, "no-cache")
    files = [*(WEB / "js").rglob("*.js"), *(WEB / "styles").glob("*.css")]
    assert [file.name for file in files if re.search(r"[\"`(]/static/[\w$]", file.read_text("utf-8"))] == []


def test_the_version_follows_from_what_the_files_hold(tmp_path):
    folder = shutil.copytree(WEB, tmp_path / "web")
    first = Site(folder, ADDRESSES).version
    assert first == Site(WEB, ADDRESSES).version, "every process of one release must agree"
    (folder / "js" / "main.js").write_text("")
    edited = Site(folder, ADDRESSES)
    assert edited.version != first
    assert edited.version.encode() in edited.files["service-worker.js"].content


def test_a_file_is_compressed_for_those_who_accept_it(serve):
    http = serve().http
    for encoding in "gzip", "identity":
        answer = http.get("/static/js/main.js", headers={"Accept-Encoding": encoding})
        assert answer.headers.get("content-encoding", "identity") == encoding
        assert answer.content == (WEB / "js" / "main.js").read_bytes()


def test_only_a_browser_gets_a_page_at_a_wrong_address(serve):
    http = serve().http
    for path in "/nothing", "/static/nothing", "/puzzle/davinci/easy/-1", "/t/ABCDEF/review/0":
        lost = http.get(path, headers=AS_A_BROWSER)
        assert (lost.status_code, lost.text) == (404, http.get("/").text)
        assert http.get(path).json()["error"]["code"] == "no_route"
    assert http.get("/api/nothing", headers=AS_A_BROWSER).json()["error"]["code"] == "no_route"
    for path in "/puzzle/777/daily", f"/puzzle/davinci/hard/{10**15}", "/t/abc-def/replay/12":
        assert http.get(path).status_code == 200


def test_the_icons_have_the_sizes_that_they_claim(serve):
    http = serve().http
    icons = {icon["src"]: icon["sizes"] for icon in http.get("/manifest.webmanifest").json()["icons"]}
    icons[re.search(r'rel="apple-touch-icon" href="([^"]+)"', http.get("/").text)[1]] = "180x180"
    for path, size in icons.items():
        assert "{}x{}".format(*Image.open(io.BytesIO(http.get(path).content)).size) == size
