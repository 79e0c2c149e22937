"""Giving an assistant a generator of its own pairs, whenever it lacks a current one."""

from xiaoda.chitchat.safety import Safety
from xiaoda.chitchat.shelf import ChatShelf
from xiaoda.faq.question import QuestionReader
from xiaoda.progress import announce

#: A count and not a time, so that a busy machine makes as good a model as an idle one.
OWN_EPOCHS = 4


def train_if_out_of_date(shelf: ChatShelf, reader: QuestionReader) -> None:
    """A model of larger corpora took long to train, so only `chitchat train` replaces it."""
    generator = shelf.generator(reader.encoder_fingerprint)
    if generator and (shelf.has_learned() or generator.card.corpus == shelf.own_digest()):
        return
    # PyTorch loads slowly, so only what trains imports it.
    import torch

    from xiaoda.chitchat.seq2seq.trainer import Budget
    from xiaoda.chitchat.teaching import MIN_PAIRS, Lesson, teach

    torch.set_num_threads(1)  # Rasa may be training on the other core.
    if learned := shelf.learned():
        announce("The model of your chat corpora is made anew. For a better one: chitchat train")
    budget = Budget(OWN_EPOCHS, seconds=300) if learned else Budget(OWN_EPOCHS)
    lesson = Lesson(shelf.own(Safety()).pairs, learned, budget)
    if len(lesson.split()[0]) >= MIN_PAIRS:
        # The earlier model may be better at pairs that are gone, and would go on saying them.
        teach(shelf, reader, lesson, even_if_worse=True)
    else:
        shelf.model_file.unlink(missing_ok=True)
