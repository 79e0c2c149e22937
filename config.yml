# docs/nlu.md describes each component and its options.
recipe: default.v1
assistant_id: xiaoda
language: zh

importers:
  - name: custom_components.TaskImporter          # reads data/tasks/

pipeline:
  - name: custom_components.TextNormalizer
  - name: custom_components.ChineseTokenizer      # reads data/dictionary/ and data/stopwords.txt
  - name: custom_components.NumberExtractor
  - name: custom_components.TimeExtractor
  - name: custom_components.BareAnswerParser
  - name: custom_components.FastTextFeaturizer
  - name: custom_components.EncoderFeaturizer
  - name: custom_components.FusedIntentClassifier
  - name: custom_components.BusinessRuleParser    # reads data/business_rules.yml
  - name: custom_components.SlotTagger
    ignore: [when]                                # the TimeExtractor's entity

policies:
  # Whatever no rule covers goes to the knowledge, which may have changed since training.
  - name: RulePolicy
    core_fallback_action_name: action_answer
