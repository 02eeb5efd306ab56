# What each kind of hypothesis cannot know.

future_information: >-
  Nothing here knows when a value is recorded. It is no leak if it is known when you predict, as a plan or a forecast
  is, or if the model is not given it.
target_proxy: >-
  Only the names were compared, and no values. It is no leak if the column was recorded before the outcome and was not
  made from it.
identifier: >-
  This goes by the name. A code that stands for a category can be a fair feature.
shared_key: >-
  The key's values were not compared across the split. It is no leak if the split keeps each of them on one side, or if
  the model will only be asked about those that it has seen.
learned_from_held_out: >-
  A small model guessed this from the names and the order of statements. It does not follow the rows as the scan does,
  and its probability is not calibrated for real code.
train_test_overlap: >-
  A small model guessed this from the names and the order of statements. It does not follow the rows as the scan does,
  and its probability is not calibrated for real code.
instruction_text: >-
  It was not followed, and changed nothing here. A prompt, or a test of prompt injection, may hold such text with good
  reason. Only some English phrases are known.
