"""Renames what a C file declares for itself, so that files can be joined into one.

It reads tokens and brackets, not grammar, which is enough for code in this project's style. A name that it
misses or mistakes shows as a compiler's error in the joined file.
"""
import re
from collections.abc import Iterator
from dataclasses import dataclass

TOKEN = re.compile(
    r"""(?P<blank> /\*.*?\*/ | //[^\n]* | \\\n | ^\#[ ]*(?:include|pragma)[^\n]* )
      | (?:L|u8)?"(?:\\.|[^"\\])*" | L?'(?:\\.|[^'\\])*' | \.?\d(?:[eEpP][+-]|[\w.])* | \w+ | -> | \S | \n""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
TAGS = ("struct", "union", "enum")
AFTER_DECLARATOR = (";", ",", "=", "[", "(", ":")
NOT_NAMES = {"void", "char", "short", "int", "long", "float", "double", "unsigned", "bool", "const", "sizeof"}


@dataclass
class Token:
    text: str
    start: int
    before: str = ""
    after: str = ""
    inside: tuple[str, ...] = ()  # what each enclosing bracket is, the outermost first
    argument: tuple[str, int] = ("", 0)  # the word before the innermost bracket, and the commas since

    def is_name(self) -> bool:
        return self.text.isidentifier() and self.text not in NOT_NAMES and not self.text.startswith("_")

    def is_declarator(self, scope: tuple[str, ...]) -> bool:
        """Whether it is the name that a declaration directly in `scope` introduces."""
        if self.inside == (*scope, "(*"):
            return self.before in ("*", "const")
        return self.inside == scope and self.after in AFTER_DECLARATOR and self.before not in (*TAGS, ":")

    def is_literal(self, literal_arguments: set[tuple[str, int]]) -> bool:
        """Whether it names a member, or is spelling that a macro quotes or pastes."""
        if self.before in (".", "->", "#") or self.after == "#" or self.argument in literal_arguments:
            return True
        bodies = [depth for depth, kind in enumerate(self.inside) if kind in ("struct", "union")]
        return bool(bodies) and self.after != "(" and self.is_declarator(self.inside[: bodies[-1] + 1])


def statements(source: str) -> Iterator[list[Token]]:
    """Each preprocessor directive by itself, and last all the rest."""
    code: list[Token] = []
    current = code
    for match in TOKEN.finditer(source):
        if match["blank"]:
            continue
        if match[0] == "#" and current is code:
            current = []
        if match[0] != "\n":
            current.append(Token(match[0], match.start()))
        elif current is not code:
            yield placed(current)
            current = code
    yield placed(code)


def placed(tokens: list[Token]) -> list[Token]:
    """Fills in each token's neighbours and brackets."""
    texts = ["", "", *(token.text for token in tokens), ""]
    brackets: list[str] = []
    arguments = [("", 0)]
    for token, earlier, before, after in zip(tokens, texts, texts[1:], texts[3:]):
        if token.text in (")", "]", "}") and brackets:
            brackets.pop()
            arguments.pop()
        elif token.text == ",":
            arguments[-1] = (arguments[-1][0], arguments[-1][1] + 1)
        token.before, token.after = before, after
        token.inside, token.argument = tuple(brackets), arguments[-1]
        if token.text in ("(", "[", "{"):
            arguments.append((before, 0))
        if token.text == "{":
            brackets.append(before if before in TAGS else earlier if earlier in TAGS else "{")
        elif token.text == "(":
            brackets.append("(*" if after == "*" else "(")
        elif token.text == "[":
            brackets.append("[")
    return tokens


def own_names(code: list[Token]) -> set[str]:
    """The static functions and variables, types, tags and enum constants at file scope."""
    names = set()
    is_own = in_value = False
    for token in code:
        if not token.inside:
            if token.text in ("static", "typedef", "QN_ALWAYS_INLINE"):
                is_own = True
            elif token.text == ";" or (token.text == "{" and token.before == ")"):
                is_own = in_value = False
            elif token.text in ("=", ","):
                in_value = token.text == "="
        if not token.is_name() or "{" in token.inside:
            continue
        is_tag = token.before in TAGS and token.after == "{"
        is_constant = token.inside[-1:] == ("enum",) and token.before in ("{", ",")
        is_declared = is_own and not in_value and token.is_declarator(())
        if is_tag or is_constant or (is_declared and not token.text.startswith("QN_PRINTF")):
            names.add(token.text)
    return names


def literal_arguments(macros: list[list[Token]]) -> set[tuple[str, int]]:
    """The arguments that these macros, given without #define, do not use as ordinary names."""
    found = {("offsetof", 1)}
    for macro in macros * 2:  # one may pass its argument to a later one
        literals = {token.text for token in macro if token.is_literal(found)}
        found |= {
            token.argument for token in macro if token.argument[0] == macro[0].text and token.text in literals
        }
    return found


def isolate(source: str, suffix: str, shared: set[str]) -> str:
    """Ends the file's macros with the file, and adds `suffix` to its other names that are not `shared`."""
    *directives, code = statements(source)
    macros = [line[2:] for line in directives if line[1].text == "define"]
    macro_names = sorted({macro[0].text for macro in macros})
    names = own_names(code) - shared
    literal = literal_arguments(macros)

    uses = [token for token in code if token.text in names]
    for name, *rest in macros:
        parameters = {token.text for token in rest if token.argument[0] == name.text}
        uses += [token for token in rest if token.text in names and token.text not in parameters]
    ends = sorted(token.start + len(token.text) for token in uses if not token.is_literal(literal))
    renamed = suffix.join(source[start:end] for start, end in zip([0, *ends], [*ends, len(source)]))

    opening = "".join(f'#pragma push_macro("{name}")\n#undef {name}\n' for name in macro_names)
    return opening + renamed + "".join(f'#pragma pop_macro("{name}")\n' for name in macro_names)
