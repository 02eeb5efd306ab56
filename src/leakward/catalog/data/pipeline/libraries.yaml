# What machine-learning and table libraries do with rows. Each key under `functions`, `methods` and `attributes` is an
# action in `static/pipeline`, and each under `classes` is a role. A name is found by its top-level package and its
# last part or two, so it does not matter which module it was imported from.
# `Class.method` is a method of that class alone.

# A file that has no word of these two lists, and imports no file that does, is not run.
learning: sklearn imblearn xgboost lightgbm catboost keras tensorflow torch transformers lightning category_encoders
signs: .fit( .fit_transform( train_test_split
# A function of these that is not listed keeps the rows of its first argument.
tables: numpy pandas polars scipy torchvision datasets statsmodels builtins math statistics copy random
# What these are given goes no further.
drawing: matplotlib pylab seaborn plotly bokeh altair
aliases: {tensorflow: keras, pytorch_lightning: lightning}

classes:
  sklearn:
    preprocessor: >-
      StandardScaler MinMaxScaler MaxAbsScaler RobustScaler PowerTransformer QuantileTransformer KBinsDiscretizer
      SplineTransformer KernelCenterer SimpleImputer KNNImputer IterativeImputer Imputer PCA IncrementalPCA KernelPCA
      SparsePCA TruncatedSVD FastICA NMF FactorAnalysis LatentDirichletAllocation LinearDiscriminantAnalysis
      NeighborhoodComponentsAnalysis TfidfVectorizer TfidfTransformer CountVectorizer
    encoder: LabelEncoder OneHotEncoder OrdinalEncoder LabelBinarizer MultiLabelBinarizer DictVectorizer MissingIndicator
    target_encoder: TargetEncoder
    selector: >-
      SelectKBest SelectPercentile SelectFpr SelectFdr SelectFwe GenericUnivariateSelect SelectFromModel RFE RFECV
      SequentialFeatureSelector VarianceThreshold
    stateless: >-
      Normalizer Binarizer PolynomialFeatures FunctionTransformer HashingVectorizer FeatureHasher AdditiveChi2Sampler
      RBFSampler SkewedChi2Sampler GaussianRandomProjection SparseRandomProjection
    pipeline: Pipeline make_pipeline
    union: ColumnTransformer make_column_transformer FeatureUnion make_union
    search: GridSearchCV RandomizedSearchCV HalvingGridSearchCV HalvingRandomSearchCV
    splitter: >-
      KFold StratifiedKFold RepeatedKFold RepeatedStratifiedKFold ShuffleSplit StratifiedShuffleSplit TimeSeriesSplit
      LeaveOneOut LeavePOut PredefinedSplit
    group_splitter: GroupKFold StratifiedGroupKFold GroupShuffleSplit LeaveOneGroupOut LeavePGroupsOut
  imblearn:
    sampler: >-
      SMOTE SMOTENC SMOTEN BorderlineSMOTE SVMSMOTE KMeansSMOTE ADASYN RandomOverSampler SMOTEENN SMOTETomek
      RandomUnderSampler NearMiss TomekLinks ClusterCentroids EditedNearestNeighbours RepeatedEditedNearestNeighbours
      AllKNN CondensedNearestNeighbour OneSidedSelection NeighbourhoodCleaningRule InstanceHardnessThreshold
    pipeline: Pipeline make_pipeline
  category_encoders:
    target_encoder: >-
      TargetEncoder CatBoostEncoder LeaveOneOutEncoder WOEEncoder JamesSteinEncoder MEstimateEncoder GLMMEncoder
    encoder: OneHotEncoder OrdinalEncoder BinaryEncoder BaseNEncoder CountEncoder HelmertEncoder SumEncoder
    stateless: HashingEncoder
  keras:
    preprocessor: Normalization Discretization
    transformer: Tokenizer TextVectorization
    encoder: StringLookup IntegerLookup
    stateless: ImageDataGenerator
  statsmodels:
    regression: OLS WLS GLS GLM RLM Logit Probit MNLogit Poisson ols wls glm logit probit
  skopt:
    search: BayesSearchCV

# These draw at random unless they are told not to shuffle. Any other does only if it is told to.
random: >-
  RepeatedKFold RepeatedStratifiedKFold ShuffleSplit StratifiedShuffleSplit GroupShuffleSplit SMOTE SMOTENC SMOTEN
  BorderlineSMOTE SVMSMOTE KMeansSMOTE ADASYN RandomOverSampler SMOTEENN SMOTETomek RandomUnderSampler ClusterCentroids
# Each column of the result is made from the column of the same name.
column_for_column: >-
  StandardScaler MinMaxScaler MaxAbsScaler RobustScaler PowerTransformer QuantileTransformer SimpleImputer Imputer
  LabelEncoder OrdinalEncoder
# With this argument there is nothing left to learn. An empty value stands for any.
stateless_with:
  SimpleImputer: [strategy, constant]
  OneHotEncoder: [categories, ""]
  OrdinalEncoder: [categories, ""]
  CountVectorizer: [vocabulary, ""]

functions:
  builtins:
    reduce: min max sum
    size: len
    keep: int float round abs tuple sorted set
    to_list: list
    positions: range
  copy:
    keep: copy deepcopy
  random:
    seed: seed
  statistics:
    reduce: mean median mode stdev pstdev variance
  math:
    keep: sqrt floor ceil
  numpy:
    load: load loadtxt genfromtxt fromfile
    positions: arange linspace
    random: rand randn random random_sample randint uniform normal permutation choice
    seed: seed
    empty: zeros ones empty full zeros_like ones_like empty_like full_like
    to_array: array asarray asanyarray
    keep: >-
      reshape ravel squeeze expand_dims copy log log1p log2 log10 exp expm1 sqrt abs absolute square round floor ceil
      float32 float64 int32 int64 nan_to_num
    reduce: >-
      mean average median std var min max amin amax sum ptp percentile quantile nanmean nanmedian nanstd nanvar nanmin
      nanmax nansum nanpercentile nanquantile norm
    size: count_nonzero
    names: unique
    test: isnan isin in1d equal isfinite
    operate: subtract divide true_divide
    choose: where select clip
    correlate: corrcoef
    concatenate: concatenate vstack append
    stack_columns: hstack column_stack
    repeat: repeat
    drop: delete
    head: take
    itself: vectorize
    split_at: split array_split
  scipy:
    scale: zscore
    reduce: mode tmean iqr
    correlate: pearsonr spearmanr kendalltau
    rank_features: ttest_ind f_oneway mannwhitneyu
    stack_columns: hstack
    concatenate: vstack
  pandas:
    load_frame: >-
      read_csv read_table read_excel read_parquet read_feather read_json read_sql read_sql_query read_sql_table read_hdf
      read_fwf read_stata read_orc
    load: read_pickle
    to_frame: DataFrame from_dict from_records
    to_array: Series
    keep: to_numeric Categorical
    to_time: to_datetime
    test: isna isnull notna notnull
    concatenate: concat
    join: merge merge_asof
    dummies: get_dummies
    encode: factorize
    bin: cut qcut
    pivot: pivot_table crosstab
    names: unique
  polars:
    load_frame: read_csv read_parquet read_ipc read_json read_ndjson read_excel scan_csv scan_parquet scan_ndjson
    to_frame: DataFrame LazyFrame from_pandas
    to_array: Series
    expression: col all exclude
    concatenate: concat
  sklearn:
    split: train_test_split
    sample: resample shuffle
    scale: scale minmax_scale maxabs_scale robust_scale quantile_transform power_transform
    cross_validate: >-
      cross_val_score cross_validate cross_val_predict learning_curve validation_curve permutation_test_score
    score: >-
      plot_confusion_matrix plot_roc_curve plot_precision_recall_curve ConfusionMatrixDisplay.from_estimator
      RocCurveDisplay.from_estimator PrecisionRecallDisplay.from_estimator DetCurveDisplay.from_estimator
      PredictionErrorDisplay.from_estimator
    metric: >-
      accuracy_score balanced_accuracy_score top_k_accuracy_score f1_score fbeta_score precision_score recall_score
      precision_recall_fscore_support average_precision_score roc_auc_score roc_curve precision_recall_curve det_curve
      log_loss hinge_loss hamming_loss zero_one_loss brier_score_loss jaccard_score jaccard_similarity_score
      cohen_kappa_score matthews_corrcoef confusion_matrix multilabel_confusion_matrix classification_report ndcg_score
      r2_score explained_variance_score max_error mean_squared_error root_mean_squared_error mean_absolute_error
      median_absolute_error mean_squared_log_error root_mean_squared_log_error mean_absolute_percentage_error
      mean_pinball_loss mean_poisson_deviance mean_gamma_deviance mean_tweedie_deviance from_predictions
    rank_features: f_classif f_regression chi2 mutual_info_classif mutual_info_regression
    clone: clone
  xgboost:
    dataset: DMatrix QuantileDMatrix
    train: train
    cross_validate: cv
  lightgbm:
    dataset: Dataset
    train: train
    cross_validate: cv
  catboost:
    dataset: Pool
    cross_validate_pool: cv
  keras:
    keep: to_categorical pad_sequences cast convert_to_tensor
    seed: set_random_seed
    dataset: from_tensor_slices TimeseriesGenerator timeseries_dataset_from_array
    split_by_lengths: split_dataset
    metric: mean_squared_error mean_absolute_error categorical_accuracy categorical_crossentropy binary_crossentropy
    head: gather
    reduce: reduce_mean reduce_sum reduce_max reduce_min
  torch:
    load: load
    to_array: tensor as_tensor from_numpy Tensor FloatTensor LongTensor SubsetRandomSampler
    keep: Variable squeeze unsqueeze flatten sqrt
    random: rand randn randperm randint
    positions: arange
    seed: manual_seed
    empty: zeros ones empty
    reduce: mean median std var min max sum
    test: eq
    concatenate: cat concat vstack ConcatDataset
    stack_columns: hstack
    dataset: TensorDataset DataLoader Subset
    split_by_lengths: random_split
    metric: cross_entropy nll_loss mse_loss l1_loss binary_cross_entropy binary_cross_entropy_with_logits
  transformers:
    seed: set_seed
    run_trainer: Trainer.train Seq2SeqTrainer.train
  lightning:
    seed: seed_everything
    run_lightning: Trainer.fit Trainer.validate Trainer.test
  hyperopt:
    optimise: fmin
  datasets:
    load: load_dataset load_from_disk
    to_array: from_pandas
    concatenate: concatenate_datasets

# Of a frame, a series, an array or a tensor. Any other keeps the rows.
methods:
  keep: >-
    copy clone astype reshape ravel flatten squeeze unsqueeze view to_dict to_frame toarray todense
    dropna drop_nulls round abs sqrt float long double to cpu cuda detach numpy item lazy
    collect cast to_pandas batch prefetch cache with_format
  to_array: to_numpy as_matrix
  to_list: tolist to_list
  renumber: reset_index
  deduplicate: drop_duplicates
  reduce: mean median mode std var min max sum quantile agg aggregate describe
  size: count nunique size len
  frequencies: value_counts
  names: unique keys
  correlate: corr corrwith
  pivot: pivot_table
  group: groupby group_by
  over: over
  window: rolling expanding ewm rolling_mean rolling_sum
  running: cumsum cummax cummin diff pct_change
  shift: shift
  dummies: to_dummies
  encode: factorize
  bin: qcut
  fill: fillna fill_null fill_nan replace combine_first
  choose: where mask clip
  apply: apply map applymap transform map_elements
  pipe: pipe
  test: isna isnull notna notnull isin is_in is_null between contains startswith endswith duplicated eq ne gt ge lt le
  operate: sub subtract div divide truediv sub_ div_
  drop: drop remove_columns
  pop: pop
  columns: select select_dtypes filter get get_column reindex
  assign: assign insert with_columns add_column
  alias: alias
  rename: rename
  sort: sort_values sort sort_index set_index
  concatenate: append vstack concatenate
  repeat: repeat
  join: merge join hstack
  head: head tail take skip limit gather
  slice: slice
  query: query nlargest nsmallest top_k xs get_group truncate between_time at_time shard index_select compress
  sample: sample shuffle resample
  split_dataset: train_test_split
  backward: backward
  nothing: plot hist info to_csv to_parquet to_excel to_pickle

attributes:
  keep: loc iloc ix at iat str
  transpose: T
  parts_of_time: dt
  within: list arr
  to_array: values
  names: columns dtypes
  size: size height ndim

# Of an object that is fitted. A class need not be listed above: what is called on it shows what it is.
tool_methods:
  fit: fit partial_fit fit_generator fit_on_texts adapt train_on_batch
  transform: transform texts_to_sequences texts_to_matrix
  fit_transform: fit_transform fit_predict
  fit_resample: fit_resample fit_sample
  inverse: inverse_transform
  predict: predict predict_proba predict_log_proba decision_function predict_classes predict_generator predict_on_batch
  score: score evaluate evaluate_generator
  chosen: get_support get_feature_names_out
  optimise: optimize
  itself: set_params set_output compile to cuda cpu eval train
  add_layer: add
  dataset_of: flow flow_from_dataframe

tool_attributes:
  out_of_bag: oob_score_
  best: best_estimator_
  itself: booster_
  chosen: support_ ranking_ scores_ feature_importances_ coef_
