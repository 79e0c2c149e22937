"""The commands that train and try out small talk."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer

from xiaoda.cli.options import AsJson, typed_lines

chitchat = typer.Typer(
    help="Small talk.\n\nExample: echo 今天好累 | xiaoda chitchat ask", no_args_is_help=True
)

_CORPUS_EPOCHS = 20


@chitchat.command()
def train(
    files: Annotated[list[Path] | None, typer.Argument(metavar="[FILE...]")] = None,
    answers: Annotated[
        Path | None, typer.Option(help="A file whose lines reply to those of the one FILE.")
    ] = None,
    minutes: Annotated[float, typer.Option(min=0.01, help="The time budget.")] = 18,
    context: Annotated[int, typer.Option(min=0, max=3, help="Earlier turns that it reads.")] = 0,
    pairs: Annotated[
        int, typer.Option(min=100, help="Learn a sample of more than this.")
    ] = 200_000,
    replace: Annotated[bool, typer.Option("--replace", help="Forget earlier corpora.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Serve it even if it is worse.")] = False,
) -> None:
    """Train on data/chitchat, the corpora that were given before, and FILEs.

    If it is interrupted, the same command resumes it.

    Example: xiaoda chitchat train chat.conv --minutes 10
    """
    import random

    from xiaoda.assistant import current_assistant
    from xiaoda.chitchat.cleaning import clean
    from xiaoda.chitchat.corpus import read_corpus
    from xiaoda.chitchat.seq2seq.trainer import Budget
    from xiaoda.chitchat.teaching import Lesson, teach
    from xiaoda.chitchat.upkeep import OWN_EPOCHS
    from xiaoda.errors import XiaodaError
    from xiaoda.progress import with_progress

    if answers and len(files or []) != 1:
        raise XiaodaError("--answers goes with one FILE, which holds the messages.")
    assistant = current_assistant()
    small_talk = assistant.small_talk
    shelf, safety = small_talk.shelf, small_talk.safety
    own, learned = shelf.own(safety), [] if replace else shelf.learned()
    print(f"data/chitchat: {own}", flush=True)
    for file in files or []:
        cleaned = clean(with_progress(read_corpus(file, answers), f"Cleaning {file}"), safety)
        print(f"{file}: {cleaned}", flush=True)
        if not cleaned.pairs:
            raise XiaodaError(f"{file}: no pair is fit to learn from. Leave it out.")
        learned += cleaned.pairs
    learned = list(dict.fromkeys(learned))
    if len(learned) > pairs:
        print(f"Learning {pairs} of the {len(learned)} pairs; --pairs raises that.", flush=True)
        learned = random.Random(0).sample(learned, pairs)

    budget = Budget(_CORPUS_EPOCHS if learned else OWN_EPOCHS, 60 * minutes)
    lesson = Lesson(own.pairs, learned, budget, context)
    outcome = teach(shelf, assistant.reader, lesson, even_if_worse=force)
    small_talk.update()
    print(f"Validation perplexity: {outcome.perplexity:.2f} a character")
    if outcome.earlier_perplexity is not None:
        print(f"The model before it:   {outcome.earlier_perplexity:.2f}")
    if outcome.is_in_service:
        print("The new model is in service.")
    elif files or replace:
        raise XiaodaError(
            "The new model is no better, so the model and the corpora stay as they were. "
            "Give it more --minutes, or take it anyway with --force."
        )
    else:
        print("The new model is no better, so the one before it stays in service.")


@chitchat.command()
def ask(
    as_json: AsJson = False,
    method: Annotated[
        Literal["template", "retrieved", "generated", "safe"] | None,
        typer.Option(help="Reply by this method alone, however unsure."),
    ] = None,
) -> None:
    """Reply to each line of standard input.

    Example: echo 今天好累 | xiaoda chitchat ask
    """
    from xiaoda.assistant import current_assistant
    from xiaoda.chitchat.small_talk import Chat
    from xiaoda.chitchat.upkeep import train_if_out_of_date

    assistant = current_assistant()
    train_if_out_of_date(assistant.small_talk.shelf, assistant.reader)
    for line in typed_lines(assistant.small_talk):
        text, used, _ = assistant.small_talk.reply(line, Chat(), method)
        fields = {"reply": text, "method": used}
        print(json.dumps(fields, ensure_ascii=False) if as_json else f"{text} ({used})", flush=True)
