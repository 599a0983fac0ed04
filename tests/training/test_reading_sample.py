from unbarb import Rephraser
from unbarb_training.data.corpus import Corpus
from unbarb_training.data.post import Mark, Post
from unbarb_training.metrics import reading_sample


def test_the_sample_holds_marked_comments_of_both_kinds_and_keeps_refusals(tiny_data, monkeypatch):
    def marked(text, word):
        return Post(text, 1.0, [Mark(text.index(word), text.index(word) + len(word))])

    rude, threat = "You idiot, the bridge is closed.", "I will find you and kill you."
    posts = [
        marked(rude, "idiot"),
        marked(threat, "kill"),
        Post("You!", 1.0),
    ]
    monkeypatch.setattr(reading_sample, "load_semeval", lambda *_: posts)
    forums = [Post("Shit tyres.", 1.0), Post("Nice tyres.", 0.0)]
    monkeypatch.setattr(reading_sample, "load_ruddit", lambda _: forums)
    rows = {r["comment"]: r for r in reading_sample.reading_sample(Corpus(tiny_data), Rephraser(), test=True)}
    assert set(rows) == {rude, threat, "Shit tyres."}
    assert "bridge" in rows[rude]["suggestion"] and "idiot" not in rows[rude]["suggestion"]
    assert (rows[threat]["suggestion"], rows[threat]["reason"]) == (None, "no_civil_version")
