# Fictional. Eight technicians score one training video a month against the BCBA's key.
record_version: 1
method: ioa
title: Monthly check of trial scoring (fictional)
analyst: Training BCBA
verifier: Clinical director

observable_construct: The learner's response on a matching trial
operational_definition: >-
  Independent is a correct match within 5 seconds, with no help. Prompted is a correct match after any gesture, model or
  touch. Error is a wrong match, or none within 5 seconds.
unit_of_analysis: One trial of a 30-trial training video
recording: trial
codes: [Independent, Prompted, Error]
primary_index: trial_by_trial
coding_rule_version: Scoring guide of April 2026

rater_pool: Every technician who takes data at the clinic
answer_key: Key
independence_procedure: Each technician scores the video alone, and never sees the key
sampling_period: May to October 2026
inclusion_rule: One new video each month, keyed by two BCBAs who watched it in slow motion
exclusion_rule: The learner's hands are out of view
missing_ratings_rule: stop

design:
  independent_observers: yes
  original_ratings: yes

data:
  layout: ratings
  file: scores.csv
  session_column: Video
  phase_column: Month
data_version: Export of November 2, 2026

criterion:
  measure: observed_agreement
  at_least: 90%
decision_consequence: Anyone who does not meet the criterion is retrained before they next take data alone.
