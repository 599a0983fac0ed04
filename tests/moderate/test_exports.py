"""Each service's export, and several files at once."""

import bz2
import gzip
import io
import json
import lzma
import zipfile
from datetime import datetime

import openpyxl
import pytest

from tests.moderate.fakes import EXPECTED, EXPORTS, read, read_paths, texts
from unbarb.moderate.comment import ScanError
from unbarb.text.prose import find_true_asides

TEN_AM = "2025-03-04T10:00:00+00:00"


def own_words(text):
    for start, end, _ in reversed(find_true_asides(text)):
        text = text[:start] + text[end:]
    return text.strip()


def facts(comment):
    return comment.text, comment.id, comment.parent, comment.author, comment.date, comment.url


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("name", EXPECTED)
def test_every_export_gives_its_comments_and_authors(name):
    comments, _ = read_paths(EXPORTS / name)
    assert [(own_words(each.text), each.author, each.problem) for each in comments] == [
        (each["text"], each["author"], None) for each in EXPECTED[name]
    ]


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("reddit_thread.json", "https://www.reddit.com/r/madeuptrails/comments/p1x/map/c1x/"),
        ("pushshift_RC.zst", "https://www.reddit.com/r/madeuptrails/comments/p1x/map/c1x/"),
        ("youtube_commentThreads.json", "https://www.youtube.com/watch?v=AAAAAAAAAAA&lc=Ug1"),
        ("hn_algolia_item.json", "https://news.ycombinator.com/item?id=102"),
        ("discourse_topic.json", None),
        ("mastodon_context.json", "https://social.example/@oskar_pine/101"),
        ("mastodon_outbox.json", "https://social.example/@fern_walker/1"),
        ("wordpress_wxr.xml", "https://example.org/map/#comment-2"),
        ("disqus.xml", "https://example.org/map/#comment-11"),
        ("slack_export.zip", None),
        ("telegram_result.json", "https://t.me/c/7/3"),
    ],
)
def test_a_reply_has_its_parent_date_and_link(name, url):
    (first, reply, *_), _ = read_paths(EXPORTS / name)
    assert first.id
    assert (reply.parent, reply.date[:10], reply.url) == (first.id, "2025-03-04", url)


SHAPES = {
    "Discord's exporter": (
        {
            "guild": {"id": "1"},
            "channel": {"id": "2"},
            "messages": [
                {"id": "3", "type": "Call", "isPinned": False, "content": "Started a call.", "author": {}},
                {
                    "id": "4",
                    "type": "Reply",
                    "timestamp": "2025-03-04T10:00:00.087+00:00",
                    "isPinned": False,
                    "content": "a &amp; b",
                    "author": {"name": "al"},
                    "embeds": [{"text": "no"}],
                    "reference": {"messageId": "3"},
                },
            ],
        },
        ("a &amp; b", "4", "3", "al", TEN_AM, "https://discord.com/channels/1/2/4"),
    ),
    "a forward in Discord's exporter": (
        [{"id": "4", "isPinned": False, "content": "", "author": {}, "forwardedMessage": {"content": "hi"}}],
        ("hi", "4", None, None, None, None),
    ),
    "Discord's API": (
        [
            {"id": "3", "type": 7, "edited_timestamp": None, "content": "", "author": {"username": "al"}},
            {
                "id": "4",
                "type": 0,
                "edited_timestamp": None,
                "content": "",
                "author": {"username": "al"},
                "message_snapshots": [{"message": {"content": "a"}}],
                "poll": {"question": {"text": "b"}, "answers": [{"poll_media": {"text": "c"}}]},
            },
        ],
        ("a\n\nb\n\nc", "4", None, "al", None, None),
    ),
    "a Mastodon poll": (
        [
            {
                "id": "4",
                "in_reply_to_id": None,
                "account": {"acct": "al"},
                "content": "<p>a</p>",
                "poll": {"options": [{"title": "b"}]},
            }
        ],
        ("a\n\nb", "4", None, "al", None, None),
    ),
    "a poll in a Mastodon archive": (
        [{"type": "Create", "actor": "al", "object": {"id": "4", "content": "a", "oneOf": [{"name": "b"}]}}],
        ("a\n\nb", "4", None, "al", None, None),
    ),
    "a Telegram poll": (
        [
            {
                "id": 4,
                "type": "message",
                "from_id": "al",
                "text": "",
                "poll": {"question": "a", "answers": [{"text": "b"}]},
            }
        ],
        ("a\n\nb", "4", None, "al", None, None),
    ),
    "chat-downloader": (
        [
            {
                "message_id": "4",
                "message": "hi",
                "timestamp": 1741082400565924,
                "author": {"id": "U", "name": "al"},
            }
        ],
        ("hi", "4", None, "al", TEN_AM, None),
    ),
    "GitHub's API": (
        [
            {
                "id": 4,
                "url": "https://api.example/4",
                "html_url": "https://git.example/4",
                "user": {"login": "al"},
                "created_at": "2025-03-04T10:00:00Z",
                "body": "use <b>",
                "in_reply_to_id": 3,
            }
        ],
        ("use <b>", "4", "3", "al", TEN_AM, "https://git.example/4"),
    ),
    "gh": (
        {
            "comments": [
                {"id": "IC_4", "author": None, "authorAssociation": "NONE", "body": "hi", "createdAt": TEN_AM}
            ]
        },
        ("hi", "IC_4", None, None, TEN_AM, None),
    ),
    "Hacker News's API": (
        {
            "by": "al",
            "id": 4,
            "kids": [5],
            "parent": 3,
            "text": "a<p>b&#x2F;c",
            "time": 1741082400,
            "type": "comment",
        },
        ("a\n\nb/c", "4", "3", "al", TEN_AM, "https://news.ycombinator.com/item?id=4"),
    ),
    "a Telegram account": (
        {
            "chats": {
                "list": [
                    {
                        "id": 7,
                        "type": "personal_chat",
                        "messages": [
                            {
                                "id": 4,
                                "type": "message",
                                "date_unixtime": "1741082400",
                                "from": None,
                                "from_id": "user1",
                                "text": [{"type": "blockquote", "text": "a\nb"}, "no"],
                            }
                        ],
                    }
                ]
            }
        },
        ("> a\n> b\nno", "4", None, "user1", TEN_AM, None),
    ),
    "YouTube's live chat": (
        {
            "items": [
                {
                    "id": "L",
                    "snippet": {"liveChatId": "c", "displayMessage": "hi", "publishedAt": TEN_AM},
                    "authorDetails": {"displayName": "al"},
                }
            ]
        },
        ("hi", "L", None, "al", TEN_AM, None),
    ),
    "yt-dlp": (
        {
            "id": "v",
            "title": "t",
            "formats": [{"url": "u"}],
            "comments": [
                {
                    "id": "U",
                    "parent": "root",
                    "text": "hi",
                    "author": "@al",
                    "author_url": "https://a.example",
                    "timestamp": 1741082400,
                }
            ],
        },
        ("hi", "U", None, "@al", TEN_AM, None),
    ),
    "a Reddit post in a dump": (
        {
            "id": "p",
            "subreddit": "s",
            "title": "a &amp; b",
            "selftext": "",
            "author": "al",
            "created_utc": 1741082400.0,
        },
        ("a & b", "t3_p", None, "al", TEN_AM, None),
    ),
    "WordPress's API": (
        [
            {
                "id": 4,
                "post": 9,
                "parent": 0,
                "author": 0,
                "author_name": "al",
                "date": TEN_AM,
                "link": "https://a.example/4",
                "content": {"rendered": "<p>hi</p>\n"},
            }
        ],
        ("hi", "4", None, "al", TEN_AM, "https://a.example/4"),
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_other_shapes(shape):
    document, expected = SHAPES[shape]
    comments, _ = read(json.dumps(document), "a.json")
    assert list(map(facts, comments)) == [expected]


def test_a_streams_chat_from_yt_dlp():
    def added(kind, *runs):
        message = {"id": "4", "authorName": {"simpleText": "@al"}, "timestampUsec": "1741082400904219"}
        return {"addChatItemAction": {"item": {kind: message | {"message": {"runs": runs}}}}}

    own_emoji = {"emojiId": "UC/x", "shortcuts": [":wave:"], "isCustomEmoji": True}
    actions = [
        added("liveChatViewerEngagementMessageRenderer", {"text": "Live chat replay is on."}),
        added(
            "liveChatTextMessageRenderer", {"text": "a "}, {"emoji": {"emojiId": "🖕"}}, {"emoji": own_emoji}
        ),
        {"addLiveChatTickerItemAction": {"item": {"renderer": {"text": "a copy"}}}},
        added("liveChatPaidMessageRenderer", {"text": "b"}),
        {"removeChatItemAction": {"targetItemId": "4"}},
    ]
    lines = (json.dumps({"replayChatItemAction": {"actions": [action]}}) for action in actions)
    comments, _ = read("\n".join(lines), "a.live_chat.json")
    assert list(map(facts, comments)) == [
        (text, "4", None, "@al", TEN_AM, None) for text in ("a 🖕:wave:", "b")
    ]


@pytest.mark.parametrize("kind", ["Comment", "Live Chat"])
@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (r'{"text":"\u003e a"},{"text":"\n"},{"text":"b"}', "> a\nb"),
        ('{"takeoutSegments":[{"text":"a"},{"text":" b"}]}', "a b"),
        ('{"text":""a" b"}', '{"text":""a" b"}'),
    ],
)
def test_youtube_in_google_takeout(kind, cell, text):
    header = f"{kind} ID,Channel ID,{kind} Create Timestamp,Price,Video ID,{kind} Text"
    quoted = cell.replace('"', '""')
    [comment], _ = read(f'{header}\nU,UC1,{TEN_AM},0,v,"{quoted}"\n')
    assert facts(comment) == (text, "U", None, "UC1", TEN_AM, "https://www.youtube.com/watch?v=v&lc=U")


def test_a_row_of_another_shape_among_a_services_is_not_lost():
    rows = [{"body": "a", "link_id": "t3_p"}, {"body": "b"}, {"id": 1}, 7]
    comments, _ = read("\n".join(map(json.dumps, rows)), "a.jsonl")
    assert [(each.text, bool(each.problem)) for each in comments] == [
        ("a", False),
        ("b", False),
        ("", True),
        ("", True),
    ]


def test_replies_that_a_script_saved_in_its_own_shape_are_not_lost():
    replies = [{"body": "b", "author": "bo", "children": [{"body": "c"}]}]
    post = {"id": "p", "subreddit": "s", "selftext": "a", "comments": replies}
    comments, _ = read(json.dumps([post]), "a.json")
    assert [(each.text, each.parent) for each in comments] == [("a", None), ("b", "t3_p"), ("c", None)]


@pytest.mark.parametrize(
    ("name", "saved_as", "other"),
    [
        ("telegram_result.json", "result.json", "files/a.txt"),
        ("mastodon_outbox.json", "outbox.json", "actor.json"),
        ("whatsapp.txt", "_chat.txt", "a.csv"),
    ],
)
def test_a_services_archive_is_read_without_its_attachments(name, saved_as, other):
    assert len(texts(zipped({saved_as: (EXPORTS / name).read_bytes(), other: "hello"}), "a.zip")) == 6


def test_one_services_archive_does_not_hide_the_exports_beside_it():
    files = {"chat/_chat.txt": (EXPORTS / "whatsapp.txt").read_bytes(), "forum/a.csv": "text\nhello"}
    assert len(texts(zipped(files), "a.zip")) == 7


def test_a_long_chat_keeps_its_links():
    message = {"type": "message", "from_id": "u", "text": "x" * 20_000}
    chat = {"id": 7, "type": "public_supergroup", "messages": [message | {"id": n} for n in range(1, 121)]}
    comments, _ = read(json.dumps({"chats": {"list": [chat]}}), "a.json")
    assert [each.url for each in comments] == [f"https://t.me/c/7/{n}" for n in range(1, 121)]


@pytest.mark.parametrize(
    "opening",
    [
        "[20/06/2021, 14:30:00] ",
        "\u200e[6/20/21, 2:30:00\u202fPM] ~\u202f",
        "20.06.21, 14:30 - ",
        "20/6/2021 2:30 p. m. - ",
        "[12.3.2022 klo 14.08.18] ",
        "2021-06-20, 2:30 a.m. - ",
    ],
)
def test_whatsapp_in_other_regions(opening):
    comments, _ = read(f"{opening}Al B: one: two\r\n\r\nthree\r\n{opening}+44 7700: four", "_chat.txt")
    assert [(each.author, each.text) for each in comments] == [
        ("Al B", "one: two\n\nthree"),
        ("+44 7700", "four"),
    ]


def test_wordpress_as_plugins_leave_it():
    export = (EXPORTS / "wordpress_wxr.xml").read_text("utf-8")
    assert texts("\n\n" + export.replace("Read the", "Read\x0bthe"), "a.xml")[2].startswith("Read\ufffdthe")
    with pytest.raises(ScanError, match="cut short"):
        read(export[:-200], "a.xml")


def test_slack_in_a_folder_names_people_from_its_list_of_users(tmp_path):
    (tmp_path / "general").mkdir()
    (tmp_path / "users.json").write_text('[{"id": "U1", "name": "al"}, {"id": "U2", "name": "bo"}]')
    (tmp_path / "channels.json").write_text('[{"id": "C1", "topic": {"value": "x"}}]')
    message = {"type": "message", "user": "U1", "ts": "1741082400.000100"}
    day = [
        message | {"subtype": "channel_join", "text": "joined"},
        message | {"text": "<@U2> &lt;3 <https://a.example|this>"},
    ]
    (tmp_path / "general" / "2025-03-04.json").write_text(json.dumps(day))
    [comment], _ = read_paths(tmp_path)
    assert (comment.author, comment.text, comment.file) == ("al", "@bo <3 this", "general/2025-03-04.json")


def test_a_workbook_with_a_title_dates_and_several_sheets():
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Total", 2])
    sheet = workbook.create_sheet("May")
    for row in (
        ["Forum export"],
        [],
        ["ID", "Comment", "Date"],
        [1, "=idiot", datetime(2025, 3, 4, 10)],
        [2, "a\nb"],
    ):
        sheet.append(row)
    for row in (["body"], ["c, d"]):
        (workbook["June"] if "June" in workbook else workbook.create_sheet("June")).append(row)
    workbook.save(file)
    comments, notes = read(file.getvalue(), "a.xlsx")
    assert [(each.place, each.id, each.text, each.date) for each in comments] == [
        ("Line 4 of sheet 'May'", "1", "=idiot", "2025-03-04T10:00:00"),
        ("Line 5 of sheet 'May'", "2", "a\nb", None),
        ("Line 2 of sheet 'June'", None, "c, d", None),
    ]
    assert "passed over" in notes[0]


@pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, lzma.compress, lambda data: zipped({"a.csv": data})]
)
def test_a_packed_file(pack):
    assert texts(pack(b"id,text\n1,hello\n"), "export") == ["hello"]


def test_a_dump_that_is_cut_short_is_refused():
    with pytest.raises(ScanError, match="cut short"):
        read((EXPORTS / "pushshift_RC.zst").read_bytes()[:-20], "a.zst")


def test_a_file_in_an_archive_that_cannot_be_understood_counts_as_unscanned():
    files = {"a.csv": "text\nhello\n", "b.csv": "id,words\n1,you idiot\n", "c.png": "", "__MACOSX/a.csv": ""}
    (good, bad), notes = read(zipped(files), "a.zip")
    assert (good.text, bad.file, "--column" in bad.problem) == ("hello", "b.csv", True)
    assert "'c.png'" in notes[0]


def test_among_several_files_an_empty_one_is_a_problem_and_a_bad_one_is_named(tmp_path):
    (empty := tmp_path / "empty.csv").write_text("id,text\n")
    comments, _ = read_paths(EXPORTS / "phpbb.csv", empty)
    assert [each.file for each in comments if each.problem] == ["empty.csv"]
    (bad := tmp_path / "bad.json").write_text("[{")
    with pytest.raises(ScanError, match=r"bad\.json: Line 1"):
        read_paths(EXPORTS / "phpbb.csv", bad)
