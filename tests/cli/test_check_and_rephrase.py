import json

from click.testing import CliRunner

from unbarb.cli import COMMANDS, main


def run(*arguments, **options):
    return CliRunner().invoke(main, arguments, **options)


def test_help_lists_every_command_but_the_one_that_browsers_run():
    listed = run("--help").stdout.partition("Commands:\n")[2]
    assert [line.split()[0] for line in listed.splitlines()] == [name for name in COMMANDS if name != "host"]


def test_check_marks_the_words():
    result = run("check", "You are an idiot.")
    assert result.exit_code == 0
    assert result.stdout.startswith("Toxic (score ")
    assert "idiot]" in result.stdout
    assert run("check", "Thanks, that helps.").stdout.startswith("Not toxic")


def test_check_reads_standard_input_and_prints_json():
    text = "😀 Well.\r\nYou are an idiot."
    (span,) = json.loads(run("check", "-", "--json", input=text.encode()).stdout)["spans"]
    assert text[span["start"] : span["end"]] == span["text"]
    assert span["text"].endswith("idiot")


def test_a_language_that_is_not_read_is_never_called_civil():
    greek = "Καλημέρα σας, ευχαριστώ πολύ για την απάντηση."
    assert run("check", greek).stdout.startswith("Not checked (language el)\nSome or all of it")
    assert run("rephrase", greek).stderr.startswith("This was not checked.")


def test_spanish_is_checked_and_not_rephrased():
    rude = "Eres un imbécil de mierda."
    verdict = run("check", rude).stdout.splitlines()[0]
    assert verdict.startswith("Toxic") and verdict.endswith("language es)")
    rephrased = run("rephrase", rude)
    assert (rephrased.exit_code, rephrased.stdout, rephrased.stderr.count("\n")) == (0, "", 1)
    assert "English" in rephrased.stderr


def test_a_comment_cannot_send_codes_to_the_terminal():
    output = run("check", "You are an idiot. \x1b]0;title\x07 \udcff").stdout
    assert "idiot]" in output
    assert "\x1b" not in output


def test_input_that_is_not_utf8_gets_one_line():
    result = run("check", "-", input=b"caf\xe9")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "UTF-8" in result.stderr


def test_a_folder_without_models_gets_one_line(tmp_path):
    result = run("check", "hello", "--models", str(tmp_path))
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "no model bundle" in result.stderr


def test_rephrase_prints_only_suggestions_on_standard_output():
    rewritten = run("rephrase", "This fucking printer has jammed again.").stdout
    assert "printer" in rewritten and "fucking" not in rewritten
    civil = run("rephrase", "Thanks, that helps.")
    assert (civil.stdout, "already reads as civil" in civil.stderr) == ("", True)
    as_json = run("rephrase", "Thanks, that helps.", "--json").stdout
    assert json.loads(as_json) == {"suggestions": [], "reason": "not_toxic", "notice": None}
