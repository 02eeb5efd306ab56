# The findings of an audit.

target_leakage:
  why: >-
    A column that gives the target away was most likely recorded after the outcome, or made from it. A model that has
    it scores well, and fails when it must predict without it.
  fix: Drop the column, or replace it with what was known at the time of the prediction.
categorical_target_leakage:
  why: >-
    Rows that share a value of this column share their target, so a model can look the answer up instead of learning
    it. That is of no use for a value that it has not seen.
  fix: Drop the column, or keep each of its values on one side of the split.
id_like:
  why: An identifier lets a model remember rows, and often carries the order in which they were collected or sorted.
  fix: Leave it out of the features. To keep it in the file, say so with `--known COLUMN`.
split_overlap:
  why: The model is scored on rows that it was trained on.
  fix: Remove duplicates before the split.
feature_overlap:
  why: >-
    The model has seen these inputs, so their score measures memory. With different labels, at least one of the labels
    is wrong, or a feature is missing.
  fix: Remove or reconcile the repeated rows, and then split again.
duplicate_rows:
  why: A split at random, or cross-validation, puts copies of a row on both sides, so the score measures memory.
  fix: Remove the duplicates before any split or cross-validation, or keep them on one side of it.
near_duplicate_overlap:
  why: To a model, a lightly changed copy of a training row is that row.
  fix: Normalise the rows and remove duplicates before the split, or keep copies on one side of it.
temporal_leakage:
  why: The model learns from what happened after the moment that it is asked about, which it never can in use.
  fix: Split by time, so that every training row is earlier than every test row.
group_overlap:
  why: The model can recognise a customer or a patient from training, so the score says little about new ones.
  fix: Split by group, as GroupShuffleSplit and GroupKFold do.
group_leakage_risk:
  why: Rows of one group resemble each other, so how the groups fall decides the score.
  fix: Split by group, and score several such splits.
personal_data:
  why: A model can remember what it was trained on, and the file is subject to the rules for personal data.
  fix: Drop or pseudonymise the column if the model does not need it.
