# Fictional. A technician and a BCBA count spoken requests in one session.
record_version: 1
method: ioa
title: Weekly IOA check of spoken requests (fictional)
case_code: SAMPLE-08
analyst: Case BCBA
verifier: Clinical director

observable_construct: Spoken requests
operational_definition: Any word or phrase that names an item or activity, said without a prompt. Echoes do not count.
unit_of_analysis: One minute of a 10-minute session
recording: count
primary_index: mean_count_per_interval
coding_rule_version: Data manual, third edition

rater_pool: The client's technician, and the supervising BCBA
independence_procedure: The two sat apart, and handed in their sheets before they talked
sampling_period: October 6, 2026
inclusion_rule: One session a week, picked in advance
exclusion_rule: The learner is out of view for more than half of an interval
missing_ratings_rule: stop

design:
  independent_observers: yes
  original_ratings: yes

data:
  layout: ratings
  file: week.csv
data_version: Typed in on October 6, 2026

criterion:
  measure: observed_agreement
  at_least: 80%
decision_consequence: Below the criterion, the two go over the definition and check again within the week.
