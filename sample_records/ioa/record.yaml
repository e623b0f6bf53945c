# A fictional example. The learner, the staff and the data are invented.
record_version: 1
method: ioa
title: Calling out during group lessons (fictional)
case_code: SAMPLE-05
analyst: Case BCBA
verifier: Clinical director

observable_construct: Calling out
operational_definition: >-
  Any word or sound above conversational volume made without being called on. A new instance begins after
  3 seconds of silence. Excludes choral responses, coughs and sneezes.
unit_of_analysis: One 1-minute interval of a 15-minute lesson
recording: count
primary_index: mean_count_per_interval
coding_rule_version: Behavior plan of September 1, 2026

rater_pool: The classroom technician (primary) and a practicum student (secondary)
independence_procedure: >-
  The observers sat on opposite sides of the room, with their sheets covered, and followed one interval timer
  through earphones.
sampling_period: September 8 to October 30, 2026
sessions_conducted:
  Baseline: 9
  DRL: 15
  Follow-up: 6
inclusion_rule: Every third session, from the first
exclusion_rule: The learner leaves the room, or the lesson is interrupted, for more than half of an interval
exclusions:
  - session: 16
    unit: 15
    reason: A fire drill ended the lesson.
missing_ratings_rule: stop

design:
  independent_observers: yes
  original_ratings: yes

data:
  layout: ratings
  file: intervals.csv
data_version: Export of November 2, 2026

criterion:
  measure: observed_agreement
  at_least: 80%
decision_consequence: >-
  Review the definition with both observers after any session below 80%. If the mean is below it, retrain before
  the data are used to change the plan.
