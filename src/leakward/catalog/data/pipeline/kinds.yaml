# The findings of the pipeline rules. `--explain`, `leakward explain` and docs/pipeline-rules.md are made from these.
# The tests scan each `before` and `after`, and run them with the real libraries.

preamble: |
  import pandas as pd
  from imblearn.over_sampling import SMOTE
  from imblearn.pipeline import make_pipeline
  from sklearn.cluster import KMeans
  from sklearn.feature_selection import SelectKBest
  from sklearn.linear_model import LogisticRegression
  from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score, train_test_split
  from sklearn.preprocessing import OrdinalEncoder, StandardScaler

  df = pd.read_csv("customers.csv")
  X, y = df[["age", "income", "region"]].copy(), df["churn"]
  model = LogisticRegression()

kinds:
  preprocess_before_split:
    severity: high
    title: A scaler, imputer or vectorizer is fitted before the split
    why: >-
      What it learns (means, ranges, components, a vocabulary) comes from the test rows too, so they are no longer
      unseen, and the score can be better than new data will give.
    fix: Split first, fit it on the training rows, and only transform the test rows. A pipeline does that for you.
    lower: >-
      Medium if the held-out rows are only predicted. Low if no model is evaluated, or if they are a validation set and
      an untouched test set is scored as well.
    before: |
      X = StandardScaler().fit_transform(X)
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      model.fit(X_train, y_train).score(X_test, y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      make_pipeline(StandardScaler(), model).fit(X_train, y_train).score(X_test, y_test)

  transformer_before_split:
    severity: medium
    title: Some other transformer, or a threshold, is fitted before the split
    why: >-
      It saw the test rows, and the model's features come from it. How much that matters depends on what it learns,
      which the catalogue does not say.
    fix: Fit it on the training rows only. If it learns nothing from its input, ignore this finding with a comment.
    before: |
      X = KMeans(3, random_state=0).fit_transform(X)
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      model.fit(X_train, y_train).score(X_test, y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      make_pipeline(KMeans(3, random_state=0), model).fit(X_train, y_train).score(X_test, y_test)

  encoder_before_split:
    severity: low
    title: An encoder is fitted before the split
    why: >-
      It only learns which categories exist. That seldom moves a score, but it hides what happens when a new category
      arrives.
    fix: Fit the encoder on the training rows, and tell it what to do with a category that it has not seen.
    before: |
      X[["region"]] = OrdinalEncoder().fit_transform(X[["region"]])
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      model.fit(X_train, y_train).score(X_test, y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      encoder = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
      make_pipeline(encoder, model).fit(X_train, y_train).score(X_test, y_test)

  fillna_before_split:
    severity: medium
    title: Gaps are filled with a statistic of all rows
    why: The value that fills the training rows was computed from the test rows too.
    fix: Compute the value from the training rows, and fill both sets with it.
    before: |
      X = X.fillna(X.median())
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      model.fit(X_train, y_train).score(X_test, y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      usual = X_train.median()
      model.fit(X_train.fillna(usual), y_train).score(X_test.fillna(usual), y_test)

  get_dummies_before_split:
    severity: low
    title: Dummy columns are made from all rows
    why: >-
      The set of columns is taken from the test rows too. That seldom moves a score, but new data will not come with
      the same columns.
    fix: Take the columns from the training rows, and give the test rows the same ones.
    before: |
      X = pd.get_dummies(X, columns=["region"])
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      model.fit(X_train, y_train).score(X_test, y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      X_train = pd.get_dummies(X_train, columns=["region"])
      X_test = pd.get_dummies(X_test, columns=["region"]).reindex(columns=X_train.columns, fill_value=0)
      model.fit(X_train, y_train).score(X_test, y_test)

  manual_scale_before_split:
    severity: high
    title: Features are scaled by statistics of all rows
    why: The mean, spread or range includes the test rows, just as with a scaler that is fitted before the split.
    fix: Compute the statistics from the training rows, and scale both sets with them.
    lower: >-
      Medium if the held-out rows are only predicted. Low if no model is evaluated, or if they are a validation set and
      an untouched test set is scored as well.
    before: |
      X = (X - X.mean()) / X.std()
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      model.fit(X_train, y_train).score(X_test, y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      mean, spread = X_train.mean(), X_train.std()
      model.fit((X_train - mean) / spread, y_train).score((X_test - mean) / spread, y_test)

  resample_before_split:
    severity: high
    title: A sampler runs before the split
    why: >-
      An oversampler makes training rows out of test rows, so the model is scored on near copies of what it learned.
      Any sampler also gives the test rows a balance of classes that new data will not have.
    fix: Split first, and resample only the training rows.
    lower: Medium if the held-out rows are only predicted, and low if no model is evaluated.
    before: |
      X, y = SMOTE(random_state=0).fit_resample(X, y)
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      model.fit(X_train, y_train).score(X_test, y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      X_train, y_train = SMOTE(random_state=0).fit_resample(X_train, y_train)
      model.fit(X_train, y_train).score(X_test, y_test)

  augment_before_split:
    severity: high
    title: Rows are duplicated or augmented before the split
    why: Copies of one row land on both sides of the split, so the model is scored on rows that it has learned.
    fix: Split first, and add copies only to the training rows.
    lower: Medium if the held-out rows are only predicted, and low if no model is evaluated.
    before: |
      df = pd.concat([df, df[df["churn"] == 1]])
      train, test = train_test_split(df, random_state=0)
      model.fit(train[["age"]], train["churn"]).score(test[["age"]], test["churn"])
    after: |
      train, test = train_test_split(df, random_state=0)
      train = pd.concat([train, train[train["churn"] == 1]])
      model.fit(train[["age"]], train["churn"]).score(test[["age"]], test["churn"])

  target_encode_before_split:
    severity: high
    title: A feature is made from the labels of all rows
    why: Each test row's own label is a part of one of its features. With small groups, the feature is the answer.
    fix: Learn the encoding from the training rows only, best of all out of fold, as scikit-learn's TargetEncoder does.
    lower: Medium if the held-out rows are only predicted, and low if no model is evaluated.
    before: |
      X["rate"] = df.groupby("region")["churn"].transform("mean")
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      model.fit(X_train, y_train).score(X_test, y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      rates = y_train.groupby(X_train["region"]).mean()
      X_train = X_train.assign(rate=X_train["region"].map(rates))
      X_test = X_test.assign(rate=X_test["region"].map(rates))
      model.fit(X_train, y_train).score(X_test, y_test)

  feature_selection_before_split:
    severity: high
    title: Features are chosen before the split
    why: >-
      The features that happen to fit the test rows are kept. With many columns, this gives a good score to pure noise.
    fix: Choose the features on the training rows, or make the selector a step of a pipeline.
    lower: Medium if the held-out rows are only predicted, and low if no model is evaluated.
    before: |
      X = SelectKBest(k=2).fit_transform(X, y)
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      model.fit(X_train, y_train).score(X_test, y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      make_pipeline(SelectKBest(k=2), model).fit(X_train, y_train).score(X_test, y_test)

  frequency_encode_before_split:
    severity: low
    title: A feature counts the values of all rows
    why: The counts include the test rows. No label is involved, so the effect is usually small.
    fix: Count in the training rows, and look the test rows' values up in those counts.
    before: |
      X["peers"] = X["region"].map(X["region"].value_counts())
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      model.fit(X_train, y_train).score(X_test, y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      counts = X_train["region"].value_counts()
      X_train = X_train.assign(peers=X_train["region"].map(counts))
      X_test = X_test.assign(peers=X_test["region"].map(counts))
      model.fit(X_train, y_train).score(X_test, y_test)

  future_target_feature_before_split:
    severity: high
    title: A feature holds the label of the same or a later row
    why: >-
      A negative shift, a centred window and a window that ends at the row itself all read labels that are not known
      when the prediction is made.
    fix: Use only earlier rows, by shifting the label forward before any window is taken.
    lower: Medium if the model is not evaluated.
    before: |
      X["trend"] = y.shift(-1).fillna(0)
      model.fit(X[:150], y[:150]).score(X[150:], y[150:])
    after: |
      X["trend"] = y.shift(1).rolling(3).mean().fillna(0)
      model.fit(X[:150], y[:150]).score(X[150:], y[150:])

  group_stat_before_split:
    severity: medium
    title: A feature is a statistic of each group, over all rows
    why: >-
      A training row's feature is computed from the test rows of its group. That is a leak unless those rows would be
      known when the model is trained.
    fix: Compute the statistic from the training rows, and join it to both sets.
    before: |
      X["usual"] = X.groupby("region")["income"].transform("mean")
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      model.fit(X_train, y_train).score(X_test, y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      usual = X_train.groupby("region")["income"].mean()
      X_train = X_train.assign(usual=X_train["region"].map(usual))
      X_test = X_test.assign(usual=X_test["region"].map(usual))
      model.fit(X_train, y_train).score(X_test, y_test)

  preprocess_outside_cv:
    severity: high
    title: Preprocessing is fitted outside the cross-validation
    why: It has seen every fold, so no fold is held out from it.
    fix: Put it in a pipeline with the model, and cross-validate the pipeline.
    lower: >-
      That of the same step before a plain split. Unless the step reads the labels, it is low if an untouched test set
      is scored as well, and at most medium if one is only predicted.
    before: |
      X = StandardScaler().fit_transform(X)
      cross_val_score(model, X, y)
    after: |
      cross_val_score(make_pipeline(StandardScaler(), model), X, y)

  resample_outside_cv:
    severity: high
    title: A sampler runs outside the cross-validation
    why: Every fold is scored on rows that were made from, or chosen with, the rows of the other folds.
    fix: Put the sampler in imbalanced-learn's pipeline, which resamples only the training folds.
    before: |
      X, y = SMOTE(random_state=0).fit_resample(X, y)
      cross_val_score(model, X, y)
    after: |
      cross_val_score(make_pipeline(SMOTE(random_state=0), model), X, y)

  fit_on_full_data:
    severity: medium
    title: A transformer is fitted on all rows, though they are already split
    why: The split does not help if the transformer is then given the rows of both sides.
    fix: Fit it on the training rows.
    before: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      scaler = StandardScaler().fit(X)
      model.fit(scaler.transform(X_train), y_train).score(scaler.transform(X_test), y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      scaler = StandardScaler().fit(X_train)
      model.fit(scaler.transform(X_train), y_train).score(scaler.transform(X_test), y_test)

  fit_on_eval_data:
    severity: high
    title: A transformer or a statistic is fitted on the held-out rows
    why: >-
      The held-out rows are prepared with what was learned from themselves, and not as the training rows were. The
      score is then not that of the model that will meet one new row at a time.
    fix: Call `transform` on the held-out rows, with what was fitted on the training rows.
    lower: >-
      Medium for filled gaps, for a transformer that the catalogue does not know, and for a validation set when an
      untouched test set is scored as well. Low for an encoder. One step lower if the rows are only predicted.
    before: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      scaler = StandardScaler()
      model.fit(scaler.fit_transform(X_train), y_train).score(scaler.fit_transform(X_test), y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      scaler = StandardScaler()
      model.fit(scaler.fit_transform(X_train), y_train).score(scaler.transform(X_test), y_test)

  evaluated_on_training_data:
    severity: medium
    title: A model's only score is on rows that it saw
    why: >-
      Such a score shows how well the model remembers, not how well it predicts. A training score beside a held-out
      one is fine, and is not reported.
    fix: Fit the model on the training rows only, and score it on rows that were kept out of that.
    before: |
      model.fit(X, y).score(X, y)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      model.fit(X_train, y_train).score(X_test, y_test)

  target_in_features:
    severity: high
    title: The label is among the features
    why: The model is handed the answer, as the label's own column or as one that was computed from it.
    fix: Drop the label, and every column that was made from it, from the features.
    lower: Medium if the model is not evaluated.
    before: |
      X = df.drop(columns=["customer", "signed_up_date"])
      cross_val_score(model, X, y)
    after: |
      X = df.drop(columns=["customer", "signed_up_date", "churn"])
      cross_val_score(model, X, y)

  tuning_on_test_data:
    severity: high
    title: Settings are tuned by fitting on the test rows
    why: The settings are chosen to suit the very rows that were meant to check them.
    fix: Search on the training rows, and score the test rows once, at the end.
    before: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      search = GridSearchCV(model, {"C": [0.1, 1]}).fit(X_test, y_test)
      LogisticRegression(**search.best_params_).fit(X_train, y_train).score(X_test, y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      GridSearchCV(model, {"C": [0.1, 1]}).fit(X_train, y_train).score(X_test, y_test)

  tuning_before_split:
    severity: medium
    title: A search or a cross-validation runs on all rows, before the split
    why: Whatever it is used to choose was chosen with the test rows in view.
    fix: Split first, and search or cross-validate within the training rows.
    before: |
      search = GridSearchCV(model, {"C": [0.1, 1]}).fit(X, y)
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      LogisticRegression(**search.best_params_).fit(X_train, y_train).score(X_test, y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      search = GridSearchCV(model, {"C": [0.1, 1]}).fit(X_train, y_train)
      LogisticRegression(**search.best_params_).fit(X_train, y_train).score(X_test, y_test)

  tuning_on_full_data:
    severity: medium
    title: A search is fitted on all rows, though they are already split
    why: The settings are chosen with the test rows in view, so the test score flatters them.
    fix: Fit the search on the training rows.
    before: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      search = GridSearchCV(model, {"C": [0.1, 1]}).fit(X, y)
      LogisticRegression(**search.best_params_).fit(X_train, y_train).score(X_test, y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      search = GridSearchCV(model, {"C": [0.1, 1]}).fit(X_train, y_train)
      LogisticRegression(**search.best_params_).fit(X_train, y_train).score(X_test, y_test)

  cv_on_test_data:
    severity: medium
    title: Cross-validation runs on the test rows
    why: >-
      It trains new models on parts of the test rows. The result says nothing of the model that was trained on the
      training rows.
    fix: Cross-validate on the training rows, and score the test rows with the fitted model.
    before: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      cross_val_score(model.fit(X_train, y_train), X_test, y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      cross_val_score(model, X_train, y_train)
      model.fit(X_train, y_train).score(X_test, y_test)

  test_set_reuse:
    severity: low
    title: The test rows are scored in three or more places
    why: Each look at the test score steers the next attempt, until the test rows are a part of the training.
    fix: Compare the attempts by cross-validation or on a validation set, and score the test rows once.
    before: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      LogisticRegression(C=0.1).fit(X_train, y_train).score(X_test, y_test)
      LogisticRegression(C=1).fit(X_train, y_train).score(X_test, y_test)
      LogisticRegression(C=10).fit(X_train, y_train).score(X_test, y_test)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
      GridSearchCV(model, {"C": [0.1, 1, 10]}).fit(X_train, y_train).score(X_test, y_test)

  no_independent_test:
    severity: low
    title: Models are compared on held-out rows, and no untouched rows are left
    why: The best of several scores on the same rows is partly luck, and nothing is left to measure how much.
    fix: Keep a third set of rows, and score only the chosen model on it.
    before: |
      X_train, X_val, y_train, y_val = train_test_split(X, y, random_state=0)
      scores = [LogisticRegression(C=c).fit(X_train, y_train).score(X_val, y_val) for c in (0.1, 1)]
    after: |
      X_rest, X_test, y_rest, y_test = train_test_split(X, y, random_state=0)
      X_train, X_val, y_train, y_val = train_test_split(X_rest, y_rest, random_state=1)
      best = max((LogisticRegression(C=c).fit(X_train, y_train).score(X_val, y_val), c) for c in (0.1, 1))[1]
      LogisticRegression(C=best).fit(X_rest, y_rest).score(X_test, y_test)

  group_cv_missing_groups:
    severity: medium
    title: A group splitter is used without `groups`
    why: >-
      It cannot keep each group on one side without knowing the groups. scikit-learn raises an error, and the usual
      way round it, a plain splitter, puts one customer's rows on both sides.
    fix: Pass `groups=` with one group for each row.
    before: |
      cross_val_score(model, X, y, cv=GroupKFold(3))
    after: |
      cross_val_score(model, X, y, cv=GroupKFold(3), groups=df["customer"])

  temporal_split_shuffle:
    severity: high
    title: Rows in the order of time are split at random
    why: The model is trained on rows that come after the ones that it is scored on, which will never be so in use.
    fix: Hold out the latest rows, with `shuffle=False`, or use TimeSeriesSplit.
    lower: Medium if only a lag, a window or an index suggests the order, or if no model is evaluated.
    before: |
      df = df.sort_values("signed_up_date")
      train, test = train_test_split(df, random_state=0)
      model.fit(train[["age"]], train["churn"]).score(test[["age"]], test["churn"])
    after: |
      df = df.sort_values("signed_up_date")
      train, test = train_test_split(df, shuffle=False)
      model.fit(train[["age"]], train["churn"]).score(test[["age"]], test["churn"])

  no_random_state:
    severity: low
    title: A split or a sampler has no seed
    why: >-
      Each run holds out other rows, so scores cannot be compared, and a saved model may be scored on rows that it
      was trained on.
    fix: Pass `random_state`, or seed the generator once at the start.
    before: |
      X_train, X_test, y_train, y_test = train_test_split(X, y)
    after: |
      X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)

  notebook_out_of_order_execution:
    severity: low
    title: The cells of an .ipynb file were not run from top to bottom
    why: Its saved results may come from variables that the code, read in order, never has. A scan reads it in order.
    fix: Restart the kernel, run all cells, and save the notebook.
    before: |
      # In[2]:
      model.fit(X, y)
      # In[1]:
      model.predict(X)
    after: |
      # In[1]:
      model.fit(X, y)
      # In[2]:
      model.predict(X)

  parse_error:
    severity: low
    title: Some code could not be read
    why: Code that cannot be parsed cannot be checked, so it is a blind spot as well.
    fix: Repair the file, or leave it out with --exclude.
    before: |
      model.fit(X, y
    after: |
      model.fit(X, y)
