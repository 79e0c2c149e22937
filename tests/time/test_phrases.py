import re
import sre_parse

from xiaoda.time.phrases import OPENERS, PIECES


def first_characters(parsed):
    """What a parsed pattern can begin with, and whether it can also be empty."""
    found = set()
    for operation, argument in parsed:
        match operation.name:
            case "LITERAL":
                return found | {chr(argument)}, False
            case "RANGE":
                return found | set(map(chr, range(argument[0], argument[1] + 1))), False
            case "IN":
                options, is_optional = [[item] for item in argument], False
            case "BRANCH":
                options, is_optional = argument[1], False
            case "SUBPATTERN":
                options, is_optional = [argument[-1]], False
            case "MAX_REPEAT":
                options, is_optional = [argument[2]], argument[0] == 0
            case other:
                assert other in ("ASSERT", "ASSERT_NOT", "AT")
                continue
        starts = [first_characters(option) for option in options]
        found = found.union(*(characters for characters, _ in starts))
        if not (is_optional or any(may_be_empty for _, may_be_empty in starts)):
            return found, False
    return found, True


def test_the_scan_skips_no_character_that_begins_a_piece():
    for piece in PIECES:
        characters, may_be_empty = first_characters(sre_parse.parse(piece.pattern))
        assert not may_be_empty, piece.pattern
        assert re.sub(f"[{OPENERS}]", "", "".join(characters)) == ""
