# Steps of a preparation, written and labelled by a model. Each is put into every frame of frames.yaml.
# A key is a family: its steps are variants of one idea, and are held out together in cross-validation.
# `$d` is the table that the step is given. `# !` marks the statements that learn from its rows, or copy them.

learns:
  scaler:
    - "$d = StandardScaler().fit_transform($d)  # !"
    - "scaler = MinMaxScaler()\n$d = scaler.fit_transform($d)  # !"
    - "sc = preprocessing.RobustScaler()\nsc.fit($d)  # !\n$d = sc.transform($d)"
    - "mx = MaxAbsScaler().fit($d)  # !\n$d = pd.DataFrame(mx.transform($d))"
  imputer:
    - "imp = SimpleImputer(strategy='median')\n$d = imp.fit_transform($d)  # !"
    - "filler = KNNImputer()\nfiller.fit($d)  # !\n$d = filler.transform($d)"
    - "$d = pd.DataFrame(IterativeImputer().fit_transform($d))  # !"
  vectorizer:
    - "vec = TfidfVectorizer()\n$d = vec.fit_transform($d['text'])  # !"
    - "bag = CountVectorizer(max_features=500)\n$d = bag.fit_transform($d).toarray()  # !"
    - "bag = CountVectorizer().fit($d)  # !\n$d = bag.transform($d)"
    - "$d = TfidfTransformer().fit_transform($d)  # !"
  projection:
    - "pca = PCA(n_components=5)\n$d = pca.fit_transform($d)  # !"
    - "svd = TruncatedSVD(20)\nsvd.fit($d)  # !\n$d = svd.transform($d)"
    - "$d = reduce_with_pca($d)  # !"
  selector:
    - "$d = SelectKBest(chi2, k=8).fit_transform($d, y)  # !"
    - "rfe = RFE(base, 6)\nrfe.fit($d, y)  # !\n$d = rfe.transform($d)"
    - "$d = select_best_features($d, y)  # !"
    - "keep = $d.corrwith(y).abs().nlargest(8).index  # !\n$d = $d[keep]"
  distribution:
    - "$d = QuantileTransformer().fit_transform($d)  # !"
    - "power = PowerTransformer()\n$d[cols] = power.fit_transform($d[cols])  # !"
    - "$d['band'] = pd.qcut($d['income'], 4)  # !"
    - "$d['band'] = KBinsDiscretizer(5).fit_transform($d[['age']])  # !"
  gaps_by_statistic:
    - "$d['age'] = $d['age'].fillna($d['age'].mean())  # !"
    - "$d['fee'].fillna($d['fee'].median(), inplace=True)  # !"
    - "$d['port'] = $d['port'].fillna($d['port'].mode()[0])  # !"
    - "middle = $d['age'].median()  # !\n$d['age'] = $d['age'].fillna(middle)"
  scaling_by_hand:
    - "$d = ($d - $d.mean()) / $d.std()  # !"
    - "$d = ($d - np.min($d)) / (np.max($d) - np.min($d))  # !"
    - "centre = $d.mean(axis=0)  # !\n$d = $d - centre"
    - "$d['fee'] = $d['fee'] / $d['fee'].max()  # !"
  scaling_function:
    - "$d = preprocessing.scale($d)  # !"
    - "$d = stats.zscore($d)  # !"
    - "$d[cols] = minmax_scale($d[cols])  # !"
    - "$d = $d.apply(lambda c: (c - c.mean()) / c.std())  # !"
  own_helper:
    - "$d = standardize($d)  # !"
    - "$d = helpers.scale_features($d)  # !"
    - "$d = impute_missing($d)  # !"
    - "$d = prep.fit_and_apply($d)  # !"
  group_statistic:
    - "$d['typical'] = $d.groupby('shop')['fee'].transform('mean')  # !"
    - "rates = $d.groupby('city')['won'].mean()  # !\n$d['rate'] = $d['city'].map(rates)"
    - "$d['common'] = $d['city'].map($d['city'].value_counts())  # !"
    - "$d = TargetEncoder().fit_transform($d, y)  # !"
  outliers:
    - "$d['fee'] = $d['fee'].clip(upper=$d['fee'].quantile(0.99))  # !"
    - "limit = np.percentile($d['fee'], 95)  # !\n$d['fee'] = np.minimum($d['fee'], limit)"
    - "$d['fee'] = winsorize($d['fee'], limits=0.05)  # !"
  vocabulary:
    - "tok = Tokenizer(num_words=900)\ntok.fit_on_texts($d)  # !\n$d = tok.texts_to_sequences($d)"
    - "layer = Normalization()\nlayer.adapt($d)  # !\n$d = layer($d)"
    - "steps = ColumnTransformer(parts)\n$d = steps.fit_transform($d)  # !"

copies:
  synthetic:
    - "$d, y = SMOTE().fit_resample($d, y)  # !"
    - "sm = BorderlineSMOTE(random_state=1)\n$d, y = sm.fit_sample($d, y)  # !"
    - "ada = ADASYN()\n$d, y = ada.fit_resample($d, y)  # !"
  sampler:
    - "ros = RandomOverSampler()\n$d, y = ros.fit_resample($d, y)  # !"
    - "$d, y = RandomOverSampler(random_state=3).fit_sample($d, y)  # !"
    - "$d, y = oversample($d, y)  # !"
  bootstrap:
    - "extra = resample($d[$d.won == 1], replace=True, n_samples=400)  # !\n$d = pd.concat([$d, extra])"
    - "$d = $d.sample(5000, replace=True)  # !"
    - "$d = upsample_minority($d)  # !"
  augmentation:
    - "$d, y = augment($d, y)  # !"
    - "$d = np.repeat($d, 3, axis=0)  # !"
    - "more = augment_images($d)  # !\n$d = np.concatenate([$d, more])"

harmless:
  dropping: ["$d = $d.drop(columns=['note'])", "$d.dropna(inplace=True)", "$d = $d.drop('note', axis=1)",
    "$d = $d.drop_duplicates().reset_index(drop=True)"]
  constants: ["$d = $d.fillna(0)", "$d['port'].fillna('none', inplace=True)", "$d = $d.replace('?', np.nan)",
    "$d['fee'] = $d['fee'].clip(0, 500)"]
  converting: ["$d = $d.astype('float32') / 255", "$d = np.array($d)", "$d = $d.to_numpy().reshape(-1, 1)",
    "$d = pd.DataFrame($d).copy()", "$d = $d.toarray()"]
  arithmetic: ["$d['fee'] = np.log1p($d['fee'])", "$d['ratio'] = ($d['fee'] - $d['tax']) / $d['age'].abs()",
    "$d['root'] = np.sqrt($d['fee']) * 2"]
  of_one_row: ["$d['avg'] = $d[cols].mean(axis=1)", "$d['top'] = $d[cols].max(axis=1)",
    "$d['spread'] = np.std($d[cols], axis=1)", "$d['total'] = $d[cols].sum(axis=1)"]
  row_by_row: ["$d['gap'] = $d[cols].max(axis=1) - $d[cols].min(axis=1)", "$d['mid'] = $d[cols].median(axis=1)",
    "$d = preprocessing.normalize($d)"]
  text: ["$d['text'] = $d['text'].str.lower().str.strip()", "$d['size'] = $d['text'].apply(len)",
    "$d = clean_text($d)", "$d = pad_sequences($d, maxlen=40)"]
  dates: ["$d['day'] = pd.to_datetime($d['when']).dt.day", "$d = $d.sort_values('when')", "$d = add_date_parts($d)"]
  mapping: ["$d['sex'] = $d['sex'].map({'f': 0, 'm': 1})", "$d['old'] = np.where($d['age'] > 60, 1, 0)",
    "$d['band'] = pd.cut($d['age'], [0, 18, 65, 120])", "$d = $d.rename(columns=str.lower)"]
  stateless: ["$d = PolynomialFeatures(2).fit_transform($d)", "$d = Normalizer().fit_transform($d)",
    "hasher = HashingVectorizer()\n$d = hasher.transform($d)", "$d = FunctionTransformer(np.log1p).fit_transform($d)"]
  # These learn only which categories there are, which is seldom worth an alarm.
  codes: ["le = LabelEncoder()\n$d['city'] = le.fit_transform($d['city'])", "$d = pd.get_dummies($d)",
    "$d['city'] = LabelEncoder().fit_transform($d['city'].astype(str))",
    "le = LabelEncoder()\nle.fit($d['city'])\n$d['city'] = le.transform($d['city'])"]
  indicators: ["$d = OneHotEncoder().fit_transform($d).toarray()", "enc = OrdinalEncoder()\n$d = enc.fit_transform($d)",
    "$d['tag'] = LabelBinarizer().fit_transform($d['tag'])"]
  joining: ["$d = $d.merge(shops, on='shop')", "$d = pd.concat([$d, extras], axis=1)", "$d = np.hstack([$d, extras])",
    "$d = $d.select_dtypes('number')"]
  shuffling: ["$d = $d.sample(frac=1)", "$d, y = shuffle($d, y)", "$d = $d.head(5000)", "$d, y = features_and_label($d)"]
  already_fitted: ["saved = joblib.load('scaler.bin')\n$d = saved.transform($d)", "$d = embedder.encode($d)"]
  within_one_history: ["$d = $d.groupby('buyer').last()", "$d['before'] = $d.groupby('buyer')['fee'].shift(1)",
    "$d = $d.groupby('buyer').agg(totals).reset_index()", "$d['so_far'] = $d.groupby('buyer')['fee'].cumsum()"]
