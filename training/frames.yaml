# Programs, written and labelled by a model. `$step` is replaced by each step of steps.yaml, which is given the table
# `data`. `leaks` lists the sorts of step whose marked statements leak there.

frames:
  before_the_split:
    data: X
    leaks: [learns, copies]
    code: |
      X = pd.read_csv('rows.csv')
      y = X.pop('won')
      $step
      X_train, X_test, y_train, y_test = train_test_split(X, y)
      model = LogisticRegression()
      model.fit(X_train, y_train)
      print(model.score(X_test, y_test))
  before_a_split_of_the_training_file:
    data: train
    leaks: [learns, copies]
    code: |
      train = load_table('train.csv')
      $step
      a, b, ya, yb = train_test_split(train, y, test_size=0.3)
      tree = DecisionTreeClassifier().fit(a, ya)
      guessed = tree.predict(b)
  before_cross_validation:
    data: table
    leaks: [learns, copies]
    code: |
      table, y = make_table()
      $step
      scores = cross_val_score(SVC(), table, y, cv=5)
  before_folds:
    data: rows
    leaks: [learns, copies]
    code: |
      def main(rows, y):
          $step
          for first, second in KFold(5).split(rows):
              model = Ridge()
              model.fit(rows[first], y[first])
  on_both_files:
    data: everything
    leaks: [learns, copies]
    code: |
      train = pd.read_csv('train.csv')
      test = pd.read_csv('test.csv')
      everything = pd.concat([train, test])
      $step
      X_train, X_test = everything[:n], everything[n:]
      forest = RandomForestClassifier()
      forest.fit(X_train, y)
      guessed = forest.predict(X_test)
  on_the_held_out_rows:
    data: X_val
    leaks: [learns]
    code: |
      X_train, X_val, y_train, y = train_test_split(inputs, answers)
      $step
      model = SVC().fit(X_train, y_train)
      model.score(X_val, y)
  on_the_training_rows:
    data: X_train
    leaks: []
    code: |
      X_train, X_test, y, y_test = train_test_split(inputs, answers)
      $step
      model = KNeighborsClassifier()
      model.fit(X_train, y)
      accuracy = accuracy_score(y_test, model.predict(X_test))
  on_training_rows_by_another_name:
    data: first
    leaks: []
    code: |
      first, second, y, later = train_test_split(inputs, answers)
      $step
      booster = XGBClassifier()
      booster.fit(first, y)
      booster.score(second, later)
  with_nothing_held_out:
    data: X
    leaks: []
    code: |
      X = pd.read_parquet('rows.parquet')
      $step
      model = Lasso().fit(X, y)
      joblib.dump(model, 'model.bin')

# Programs that take no step. `# overlap` marks a statement that scores rows which the model saw.
whole:
  scored_on_its_rows:
    - "model = SVC()\nmodel.fit(X, y)\nprint(model.score(X, y))  # overlap"
    - "line = LinearRegression().fit(inputs, y)\nguessed = line.predict(inputs)  # overlap\nr2_score(y, guessed)"
    - "net.fit(images, y, epochs=3)\nloss = net.evaluate(images, y)  # overlap"
    - "def run(model, X, y):\n    model.fit(X, y)\n    return accuracy_score(y, model.predict(X))  # overlap"
  fitted_on_all_rows:
    - "X_train, X_test, y_train, y_test = train_test_split(X, y)\nm.fit(X, y)\nm.score(X_test, y_test)  # overlap"
    - "a, b, c, d = train_test_split(rows, y)\ntree = Tree().fit(rows, y)\nf1_score(d, tree.predict(b))  # overlap"
    - "m.fit(X, y)\nX_tr, X_val, y_tr, y_val = train_test_split(X, y)\np = m.predict_proba(X_val)  # overlap"
  fitted_on_the_test_rows:
    - "m.fit(X_test, y_test)\nm.score(X_test, y_test)  # overlap"
    - "m = GaussianNB()\nm.fit(x_val, y_val)\nreport(y_val, m.predict(x_val))  # overlap"
    - "m.fit(test[cols], test.won)\nguessed = m.predict(test[cols])  # overlap"
  only_a_training_score:
    - "X_train, X_test, y_train, y_test = train_test_split(X, y)\nm.fit(X_train, y_train)\nm.score(X_train, y_train)  # overlap"
    - "m.fit(train_x, train_y)\nerror = mean_squared_error(train_y, m.predict(train_x))  # overlap"
    - "m = Ridge().fit(train[cols], y)\nprint(round(m.score(train[cols], y), 2))  # overlap"
  both_scores:
    - "m.fit(X_train, y_train)\nprint(m.score(X_train, y_train))\nprint(m.score(X_test, y_test))"
    - "m.fit(a, c)\nfitted = m.predict(a)\nguessed = m.predict(b)"
  a_score_beside_folds:
    - "scores = cross_val_score(m, X, y)\nm.fit(X, y)\nm.score(X, y)"
    - "m.fit(X, y)\nfitted = m.predict(X)\nfolds = cross_validate(m, X, y)"
  fitted_then_applied:
    - "sc = StandardScaler()\nX_train = sc.fit_transform(X_train)\nX_test = sc.transform(X_test)\nm.score(X_test, y)"
    - "vec = TfidfVectorizer().fit(train.text)\ntest_x = vec.transform(test.text).toarray()\nm.predict(test_x)"
    - "pca = PCA(3)\npca.fit(X_train)\nX_val = pca.transform(X_val)\nm.score(X_val, y)"
    - "imp = SimpleImputer().fit(X_train)\nX_test = pd.DataFrame(imp.transform(X_test))\nm.predict(X_test)"
  statistics_of_the_training_rows:
    - "X_test = (X_test - X_train.mean()) / X_train.std()\nm.predict(X_test)"
    - "test['age'] = test['age'].fillna(train['age'].median())\nm.predict(test)"
  pipelines:
    - "pipe = make_pipeline(StandardScaler(), SVC())\nscores = cross_val_score(pipe, X, y)"
    - "pipe = Pipeline([('pca', PCA()), ('m', SVC())])\npipe.fit(X_train, y_train)\npipe.score(X_test, y_test)"
  metrics:
    - "m.fit(X_train, y_train)\np = m.predict(X_test)\nerror = np.sqrt(np.mean((y_test - p) ** 2))"
    - "m.fit(X_train, y_train)\np = m.predict(X_test)\nhits = (p == y_test).mean()\nworst = np.max(y_test - p)"
    - "history = net.fit(X_train, y_train, validation_data=(X_val, y_val))"
    - "booster.fit(X_train, y_train, eval_set=[(X_val, y_val)])"
