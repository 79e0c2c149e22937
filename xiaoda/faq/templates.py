"""Question templates: {怎么|如何}{退货|退款} stands for four questions."""

import re

MAX_EXPANSIONS = 500

_CHOICE = re.compile(r"[{｛]([^{}｛｝]*[|｜][^{}｛｝]*)[}｝]")


def expanded(template: str) -> list[str]:
    """Raises ValueError if it stands for too many. Braces with no bar in them are only braces."""
    done: list[str] = []
    waiting = [template]
    while waiting:
        text = waiting.pop()
        if choice := _CHOICE.search(text):
            words = re.split("[|｜]", choice[1])[::-1]
            waiting += [text[: choice.start()] + word + text[choice.end() :] for word in words]
        else:
            done.append(text.strip())
        if len(done) + len(waiting) > MAX_EXPANSIONS:
            raise ValueError(f"a template stands for over {MAX_EXPANSIONS} questions. Split it.")
    return list(dict.fromkeys(done))
