# Fictional. What every client's record at this clinic shares.
record_version: 1
method: ioa
verifier: Clinical director
unit_of_analysis: One 1-minute interval of a 10-minute session
recording: count
primary_index: mean_count_per_interval
coding_rule_version: Data manual, third edition
rater_pool: The client's technician, and the supervising BCBA
independence_procedure: The two sit apart, and hand in their sheets before they talk
inclusion_rule: One session a week, picked in advance
exclusion_rule: The learner is out of view for more than half of an interval
missing_ratings_rule: stop
data:
  layout: ratings
  file: intervals.csv
criterion:
  measure: observed_agreement
  at_least: 80%
decision_consequence: Below the criterion, the two go over the definition and check again within the week.
