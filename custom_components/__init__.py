"""Rasa adapters. They are installed as `xiaoda.components`, for use in any Rasa project."""

from .bare_answer_parser import BareAnswerParser
from .channels import TelegramChannel, WebChannel, WeChatChannel
from .encoder_featurizer import EncoderFeaturizer
from .fasttext_featurizer import FastTextFeaturizer
from .health import HealthCheck
from .intent_classifier import FusedIntentClassifier
from .normalizer import TextNormalizer
from .number_extractor import NumberExtractor
from .rest_channel import RestChannel
from .rule_parser import BusinessRuleParser
from .slot_tagger import SlotTagger
from .task_importer import TaskImporter
from .time_extractor import TimeExtractor
from .tokenizer import ChineseTokenizer
from .tracker_store import RecentTurnsTrackerStore

__all__ = [
    "BareAnswerParser",
    "BusinessRuleParser",
    "ChineseTokenizer",
    "EncoderFeaturizer",
    "FastTextFeaturizer",
    "FusedIntentClassifier",
    "HealthCheck",
    "NumberExtractor",
    "RecentTurnsTrackerStore",
    "RestChannel",
    "SlotTagger",
    "TaskImporter",
    "TelegramChannel",
    "TextNormalizer",
    "TimeExtractor",
    "WeChatChannel",
    "WebChannel",
]
