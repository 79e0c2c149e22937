"""The command that imports word lists."""

from typing import Annotated, Literal

import typer

from xiaoda.cli.options import File

dictionaries = typer.Typer(
    help="Dictionaries, stop words and synonyms.\n\nExample: xiaoda dict import tea.scel",
    no_args_is_help=True,
)


_WHY_REFUSED = {
    "words": "are not single words",
    "stopwords": "are question words, negations or opposites, which are never stopped",
    "synonyms": "join opposites",
}
_EXAMPLES = 5


@dictionaries.command("import")
def import_words(
    file: File,
    kind: Annotated[
        Literal["words", "stopwords", "synonyms"] | None,
        typer.Option("--as", help="What a text file holds, if it is misjudged."),
    ] = None,
) -> None:
    """Add a Sogou .scel or Baidu .bdict dictionary, or a list of words, stop words or synonyms.

    Example: xiaoda dict import tea.scel
    """
    from xiaoda.dictionaries.merging import merge_into
    from xiaoda.dictionaries.word_file import read_word_file
    from xiaoda.home import Home
    from xiaoda.progress import announce

    home = Home.current()
    words = read_word_file(file, kind)
    merge = merge_into(home.data, words, file.stem)
    if merge.refused:
        examples = "、".join(map(repr, merge.refused[:_EXAMPLES]))
        announce(
            f"{file}: left out {len(merge.refused)} that {_WHY_REFUSED[words.kind]}: {examples}"
        )
    if merge.added:
        merge.save()
    target = merge.target.relative_to(home.root)
    print(
        f"{file}: read as {words.kind}; {len(merge.added)} added to {target}, {merge.known} known"
    )
    if merge.added:
        announce("Restart the assistant to apply them.")
