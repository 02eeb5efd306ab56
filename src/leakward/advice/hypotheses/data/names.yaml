# What the name of a column suggests. Names are cut into words, in any case style, and only whole words match.
# A phrase is a run of words in which `a|b` is either word, `#` is any number, and `$` is the end of the name.
# The tests run `examples`, which must match, and `look_alikes`, which must not.

future:
  phrases:
    - future|subsequent|tomorrow|eventual|lookahead
    - next|following day|week|month|quarter|year|period|hour|visit|order|purchase|close|price|value
    - "next|following # d|day|days|week|weeks|month|months|year|years|hour|hours"
    - day|days|week|weeks|month|months|hour|hours later|ahead
    - after|post outcome|event|treatment|discharge|surgery|purchase|sale|campaign|decision|default|churn|approval
    - forward|fwd return|returns
    - "t plus #"
    - final outcome|status|result|decision|diagnosis
    - cancellation|termination|discharge|resolution|closure|refund|chargeback|death date|reason|code|amount
    - date|cause of death
  unless: [forecast|forecasted|planned|scheduled|expected|booked, previous|prev|prior|past|last|lag|lagged]
  examples: [next_month_spend, FutureSales, sales next 30 days, revenue_next_7d, post_treatment_score, fwd_return_5,
    CancellationReason, price_3_days_later]
  look_alikes: [postcode, post_count, next_of_kin, afternoon_calls, futures_volume, lead_time, screen_resolution,
    forecast_next_day, previous_discharge_date, years_after_school]

# Names that stand for an answer, whatever the target is called.
answer:
  phrases:
    - ground truth
    - true|actual|gold|predicted|encoded label|class|outcome|target
    - y true|pred|hat
    - target|label|outcome copy|encoded|enc|mean|code|leak
  unless: [previous|prev|prior|past|last|lag|lagged]
  examples: [ground_truth, y_true, TrueLabel, city_target_mean, label_encoded]
  look_alikes: [record_label, target_audience, class_size, y_position, previous_outcome_code, truthful]

# A column that has the target's name and one of these is about another time, or about someone else.
apart:
  phrases:
    - previous|prev|prior|past|last|lag|lagged|history|historical|earlier|yesterday|ago|before|baseline|initial
    - rolling|trailing|forecast|competitor|family|parent|parental
    - t minus
    - "t # $"
  examples: [sales_lag_7, PreviousDefault, family_diabetes, price_t_1]
  look_alikes: [churn_reason, lastname_churn]

# Targets with these names say nothing of what they hold, so sharing one is no sign.
vague:
  phrases:
    - y|target|label|class|status|type|category|value|result|score|count|cnt|total|amount|level|rate|group|output|state
    - num|number
  examples: [Status, y, num]
  look_alikes: [churn, price]

# Words of a target's name that a column made from it need not repeat.
filler:
  phrases: [is|has|was|will|did|flag|of|the|in|to|log|y|target|label]
  examples: [is, Flag]
  look_alikes: [churn, status]

identifier:
  phrases:
    - id|uuid|guid|mrn|identifier $
    - row|record|serial|account|invoice|order|case|claim|policy|ticket|transaction|customer|patient number|no|num|key $
    - "unnamed # $"
    - userid|customerid|patientid|rowid|orderid|sessionid $
  unless: [has|is|valid]
  examples: [customer_id, PassengerId, orderID, invoice_no, "Unnamed: 0", UUID]
  look_alikes: [humid, paid, grid, valid, idle_time, number_of_orders, id_card_age, has_id, key_signature]

# An identifier that one row has to itself, going by the name alone.
row:
  phrases:
    - row|record|transaction|order|passenger|invoice|claim|case|sample|loan|application id|no|number $
    - uuid|guid|rowid|orderid $
  examples: [row_id, TransactionID, uuid]
  look_alikes: [store_id, category_id, order_count]

# Someone or something that has many rows, and that a model is usually meant to meet anew.
entity:
  phrases:
    - patient|subject|participant|customer|client|user|member|student|person|employee id|no|number|key|uuid $
    - household|account|session|device|speaker|author|driver|player|cust|family id|no|number|key|uuid $
    - patient|subject|participant|speaker|mrn|userid|customerid|patientid|sessionid $
  examples: [patient_id, CustomerNo, subject, SessionID]
  look_alikes: [patient_age, customer_type, product_id, user_count, subject_line]

# In code: a variable or a column that is meant to be the label, and so may well lie in the future.
label:
  phrases: [y|ys|target|targets|label|labels|outcome|prediction|predictions|forecast|response]
  examples: [y_train, Target, labels]
  look_alikes: [year, labelled_at]

# In code: a variable that holds the model's inputs, or their names.
inputs:
  phrases: [x|features|feature|feats|predictors]
  unless: [drop|dropped|remove|removed|exclude|excluded|ignore|ignored|unused|non|not|skip|leaky|bad|id|useless]
  examples: [X, X_train, feature_cols, predictors]
  look_alikes: [features_to_drop, excluded_features, columns, max_depth]
