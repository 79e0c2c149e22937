"""Deciding, once a turn is made, that a person should take over. The gateway then arranges it."""

import re
from dataclasses import replace

from xiaoda.dialogue import wording
from xiaoda.dialogue.temper import blames_the_shop, is_about_life, upset
from xiaoda.dialogue.turn import Heard, Memory, Reason, Reply
from xiaoda.settings import Settings

#: To an upset customer, these would only add insult.
_UNHELPFUL = ("fallback", "suggest", "chitchat")
_REFUSES_A_PERSON = re.compile(
    "(?:不用|不要|不必|不需要|不想|无需|别)(?:再|给我|帮我)?[转找接叫]*(?:人工|真人|客服)"
)


def reconsidered(heard: Heard) -> Heard:
    """不用转人工 has all the words of a request, and a classifier takes it for one."""
    is_refusal = heard.intent == "ask_human" and _REFUSES_A_PERSON.search(heard.text)
    return replace(heard, intent="deny") if is_refusal else heard


class Escalation:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def request(self, reason: Reason = "asked") -> Reply:
        """Its words are seen only where there is no gateway."""
        return Reply(wording.no_way_to_a_person(self._settings), "handoff", {"reason": reason})

    def review(
        self, heard: Heard, memory: Memory, replies: list[Reply], *, was_in_a_task: bool
    ) -> list[Reply]:
        if any(reply.source == "handoff" for reply in replies):
            return replies
        if heard.rule_hands_off:
            return [*replies, self.request("rule")]
        reason = upset(heard.text)
        if reason == "anger" and not blames_the_shop(heard.text):
            # A form may have asked what was wrong with the goods, and a chat may be about the boss.
            reason = None if was_in_a_task or is_about_life(heard.text) else reason
        if reason:
            memory.forget_offers()
            return [*(r for r in replies if r.source not in _UNHELPFUL), self.request(reason)]
        return list(map(self._with_its_button, replies))

    def _with_its_button(self, reply: Reply) -> Reply:
        if reply.source == "fallback" and wording.offer_of_a_person(self._settings) in reply.text:
            return replace(reply, choices=(*reply.choices, wording.ASK_FOR_A_PERSON))
        return reply
