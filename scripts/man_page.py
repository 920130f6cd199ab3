"""Usage: man_page.py QUOIN OUT. Writes the man page from what the command's --help prints."""
import re
import subprocess
import sys
from pathlib import Path

Sections = dict[str, list[str]]

OPTION = re.compile(r"((?:-\w, )?--\S+) (\S*) +(.+)")
ENDING = r""".SH EXIT STATUS
0 on success, 1 for bad input or a failed check, and 2 for bad usage.
Messages go to standard error as \fBquoin:\fP \fIFILE\fP\fB:\fP \fIcause\fP."""


def output_of(*words: str) -> str:
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def read_help(*words: str) -> Sections:
    """The indented lines under each heading; the first heading is the summary."""
    sections: Sections = {}
    lines: list[str] = []
    for line in output_of(*words, "--help").splitlines():
        if line.startswith(" "):
            lines.append(line.strip())
        elif line:
            lines = sections.setdefault(line.removesuffix(":"), [])
    return sections


def roff(text: str) -> str:
    for plain, escaped in ("\\", r"\e"), ("-", r"\-"), ("'", r"\(aq"), ("`", r"\(ga"):
        text = text.replace(plain, escaped)
    text = re.sub(r"[^ -~]", lambda letter: rf"\[u{ord(letter[0]):04X}]", text)
    return r"\&" + text if text.startswith(".") else text


def entry(line: str) -> list[str]:
    option = OPTION.fullmatch(line)
    if not option:
        return [".PP", roff(line)]
    name, value, meaning = map(roff, option.groups())
    return [".TP", rf"\fB{name}\fP" + (rf" \fI{value}\fP" if value else ""), meaning]


def body(lines: list[str]) -> list[str]:
    if lines and all(line.startswith("quoin ") for line in lines):
        return [".PD 0", *(row for line in lines for row in (".HP 4", roff(line))), ".PD"]
    return [row for line in lines for row in entry(line)]


def page(quoin: str) -> list[str]:
    overview = read_help(quoin)
    summary = next(iter(overview)).removeprefix("Quoin: ").removesuffix(".")
    commands = {name: read_help(quoin, name) for name, *_ in map(str.split, overview["Commands"])}
    common = {
        title: lines
        for title, lines in next(iter(commands.values())).items()
        if all(other.get(title) == lines for other in commands.values())
    }

    rows = [f'.TH QUOIN 1 "" "{output_of(quoin, "--version").strip()}"', ".nh", ".ad l"]
    rows += [".SH NAME", rf"quoin \- {roff(summary)}", ".SH SYNOPSIS", *map(roff, overview["Usage"])]
    rows.append(".SH COMMANDS")
    for name, meaning in (line.split(maxsplit=1) for line in overview["Commands"]):
        rows += [".TP", f".B {name}", roff(meaning)]
    for name, sections in commands.items():
        rows.append(f".SH QUOIN {name.upper()}")
        for title, lines in sections.items():
            if title not in common:
                rows += [f".SS {roff(title)}", *body(lines)] if lines else [".PP", roff(title)]
    rows.append(".SH OPTIONS OF EVERY COMMAND")
    for title, lines in common.items():
        rows += [f".SS {roff(title)}", *body(lines)]
    return [*rows, ENDING]


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    Path(sys.argv[2]).write_text("\n".join(page(sys.argv[1])) + "\n", "ascii")
